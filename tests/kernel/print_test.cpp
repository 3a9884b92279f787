#include "checkout/code_text.hpp"
#include "helpers/scratch.hpp"
#include "kernel/fixtures.hpp"
#include "print/check.hpp"
#include "print/edits.hpp"
#include "print/records.hpp"

namespace ptodiag::codegen {
namespace {

using namespace test;
using testing::HasSubstr;

const print::PrintSite k_cube{.core = Core::cube, .platform = Platform::a2_a3};
const print::PrintSite k_vector{.core = Core::vector, .platform = Platform::a2_a3};
const print::PrintSite k_cube_950{.core = Core::cube, .platform = Platform::ascend_950};

/// The ids of the problems, with "?" after those that are not fatal.
std::string problems(const std::string& code, const print::PrintSite& site) {
  std::vector<std::string> ids;
  for (const print::PrintProblem& problem : print::check_print(code, site)) {
    ids.push_back(problem.id + (problem.is_fatal ? "" : "?"));
  }
  return join(ids, " ");
}

std::string gm_print(const std::string& type, const std::string& range = "8, 0") {
  return "AiCorePrintGmTensor(param->ctx, (__gm__ " + type + "*)gmTensor_1.GetAddr(), " + range + ", \"g\");";
}

std::string l1_print(const std::string& staging) {
  return "AiCorePrintL1Tensor(param->ctx, (__cbuf__ half*)l1Tensor_0.GetAddr(), 16, 0, " + staging +
         ", \"a\");";
}

print::PrintOutput read_output(const std::string& log) {
  const Scratch scratch;
  return must(print::read_print_output({.consoles = {scratch.write("console.txt", log)}}, Context()));
}

TEST(PrintCheck, IsNotMisledByCommentsOrCharacterLiterals) {
  const std::string code = "// look (\nAiCoreLogF(param->ctx, /* ) */ \"// %d\", '('); // hi";
  EXPECT_EQ(problems(code, k_vector), "");
  EXPECT_EQ(checkout::on_one_line(code), "AiCoreLogF(param->ctx, \"// %d\", '(');");
}

TEST(PrintCheck, TakesEveryTypeOfItsPlatform) {
  for (const char* type : {"float", "half", "bfloat16_t", "int8_t", "uint8_t", "int16_t", "uint16_t",
                           "int32_t", "uint32_t", "int64_t", "uint64_t"}) {
    EXPECT_EQ(problems(gm_print(type), k_cube), "") << type;
  }
  for (const char* type : {"float8_e4m3_t", "float8_e5m2_t", "float8_e8m0_t", "hifloat8_t"}) {
    EXPECT_EQ(problems(gm_print(type), k_cube_950), "") << type;
    EXPECT_EQ(problems(gm_print(type), k_cube), "fp8_off_950") << type;
  }
  EXPECT_EQ(problems(gm_print("double"), k_cube), "unsupported_type");
}

TEST(PrintCheck, KnowsWhichCoreAndPlatformReachAMemory) {
  const std::string ub =
      "AiCorePrintUbTensor(param->ctx, (__ubuf__ half*)ubTensor_2.GetAddr(), 16, 0, \"u\");";
  const std::string l1 = l1_print("(__gm__ half*)(param->funcData->workspaceAddr)");
  EXPECT_EQ(problems(ub, k_vector), "");
  EXPECT_EQ(problems(ub, k_cube), "ub_on_cube");
  EXPECT_EQ(problems(ub, {}), "");
  EXPECT_EQ(problems(l1, k_cube), "");
  EXPECT_EQ(problems(l1, k_vector), "cube_memory_on_vector");
  EXPECT_EQ(problems(l1, k_cube_950), "l1_on_950");
}

TEST(PrintCheck, CatchesAUbValueReadOnACubeCore) {
  for (const char* code :
       {R"(AiCoreLogF(param->ctx, "%f", ((__ubuf__ float*)ubTensor_1.GetAddr())[521]);)",
        R"(AICORE_LOGI(param->ctx, "%f", *(__ubuf__ float*)address);)",
        R"(AiCoreLogF(param->ctx, "%f", UB_S0_E512_T[3]);)",
        R"(__ubuf__ float* p = (__ubuf__ float*)0; AiCoreLogF(param->ctx, "%f", p[2]);)"}) {
    EXPECT_EQ(problems(code, k_cube), "ub_read_on_cube") << code;
    EXPECT_EQ(problems(code, k_vector), "") << code;
  }
  EXPECT_EQ(
      problems(R"(AiCoreLogF(param->ctx, "ubTensor_1[0] at %p", (__ubuf__ float*)ubTensor_1.GetAddr());)",
               k_cube),
      "");
  EXPECT_EQ(problems("copy_ubuf_to_gm_align_v2(gm, ub, 1);", k_cube), "ub_copy_on_cube");
  EXPECT_EQ(problems("TStoreVec(gm, ub);", k_cube), "ub_copy_on_cube");
}

TEST(PrintCheck, WorksOutTheStagingAddress) {
  const std::string workspace = "param->funcData->workspaceAddr";
  EXPECT_EQ(problems(l1_print("(__gm__ half*)(" + workspace + " + 64)"), k_cube), "");
  EXPECT_EQ(problems(l1_print("(__gm__ half*)(" + workspace + " + 16)"), k_cube), "staging_unaligned");
  EXPECT_EQ(problems(l1_print("(__gm__ half*)" + workspace + " + 16"), k_cube), "")
      << "16 halves are 32 bytes";
  EXPECT_EQ(problems("__gm__ half* s = (__gm__ half*)(" + workspace + "); " + l1_print("s + 3"), k_cube),
            "staging_unaligned");
  EXPECT_EQ(problems(l1_print("reinterpret_cast<__gm__ half*>(0x12c0c1a00014)"), k_cube),
            "staging_unaligned");
  EXPECT_EQ(problems(l1_print("nullptr"), k_cube), "staging_null");
  EXPECT_EQ(problems("s = s; " + l1_print("s"), k_cube), "staging_unknown?");
}

TEST(PrintCheck, ChecksArgumentsAndRanges) {
  EXPECT_EQ(problems(gm_print("float", "0, 8"), k_cube), "empty_range");
  EXPECT_EQ(problems(gm_print("float", "9362, 0"), k_cube), "");
  EXPECT_EQ(problems(gm_print("float", "9363, 0"), k_cube), "overflows?");
  EXPECT_EQ(problems(gm_print("float", "8"), k_cube), "argument_count");
  EXPECT_EQ(problems(gm_print("float"), {.setup = print::PrintSetup{.takes_names = false}}),
            "argument_count");
  EXPECT_EQ(problems(replace_all(gm_print("float"), "__gm__", "__cbuf__"), k_cube), "address_space");
  EXPECT_EQ(
      problems(
          R"(AiCorePrintL0CTensor(param->ctx, (__cc__ float*)c, 2000, 0, 32, 32, (__gm__ float*)64, "c");)",
          k_cube),
      "beyond_tile");
  EXPECT_EQ(problems(R"c(AiCoreLogF(param->ctx, "100%% of [%ld, %ld)", a);)c", k_cube), "format_arguments?");
  EXPECT_EQ(problems(R"(AiCorePrintShape(param->ctx, Shape2Dim(a, b), "s");)", k_cube), "");
  EXPECT_EQ(problems(R"(AiCoreLogF("hello");)", k_cube), "context");
  EXPECT_EQ(problems(R"(AiCoreLogF(param->ctx, "hello);)", k_cube), "unbalanced");
  EXPECT_EQ(problems("AiCorePrintTensor(param->ctx, x);", k_cube), "unknown_function");
}

TEST(PrintCheck, ComparesACallWithTheKernelsDeclarations) {
  const KernelFile kernel("k.cpp", kernel_source());
  const print::PrintSite site = print::PrintSite::in(kernel, 13);
  const std::string call = must(print::print_call_for("ubTensor_0", 5000, site));
  EXPECT_EQ(call,
            "pipe_barrier(PIPE_ALL); AiCorePrintUbTensor(param->ctx, (__ubuf__ float*)ubTensor_0.GetAddr(), "
            "2048, 0, \"ubTensor_0\");");
  EXPECT_EQ(problems(call, site), "");
  EXPECT_EQ(problems(replace_all(call, "2048", "2049"), site), "beyond_tile");
  EXPECT_EQ(problems(replace_all(call, "float", "half"), site), "other_type?");
  EXPECT_EQ(problems(replace_all(call, ")ubTensor_0", ")gmTensor_1"), site), "other_memory");
  EXPECT_EQ(problems(replace_all(call, ")ubTensor_0", ")ubTensor_9"), site), "undeclared");
  EXPECT_EQ(problems(call, print::PrintSite::in(kernel, 9)), "declared_later");
}

TEST(PrintCheck, StagesAnAccumulator) {
  const KernelFile kernel(
      "k.cpp", replace_all(replace_all(kernel_source("aic"), "Hardware::UB", "Hardware::L0C"), "ubTensor",
                           "l0cTensor"));
  const print::PrintSite site = print::PrintSite::in(kernel, 13);
  const std::string call = must(print::print_call_for("l0cTensor_0", 64, site));
  EXPECT_THAT(call, HasSubstr("64, 0, 32, 64, (__gm__ float*)(param->funcData->workspaceAddr)"));
  EXPECT_EQ(problems(call, site), "");
}

TEST(PrintEdits, AddsCallsAndPutsTheFileBack) {
  const Scratch scratch;
  const fs::path path = scratch.write("k.cpp", kernel_source());
  const auto add = [&](int line) {
    auto journal = must(print::open_print_journal(scratch / "home"));
    return print::add_print(must(KernelFile::read(path)), line, "AiCoreLogF(param->ctx, \"x\")", journal);
  };
  EXPECT_THAT(error_of(add(16)), HasSubstr("lines 5 to 15"));
  EXPECT_EQ(must(add(12)), 14);
  EXPECT_EQ(must(add(15)), 16);
  const KernelFile edited = must(KernelFile::read(path));
  EXPECT_THAT(edited.line(2), HasSubstr("tilefwk/aicore_print.h"));
  EXPECT_EQ(statement_of(edited.line(16)), "AiCoreLogF(param->ctx, \"x\");");
  EXPECT_EQ(edited.body_end(), 19);
  must(must(print::open_print_journal(scratch / "home")).restore());
  EXPECT_EQ(scratch.read("k.cpp"), kernel_source());
}

TEST(PrintEdits, FindsTheSwitchInTheHeaderOfEachVersion) {
  for (const std::string header : {"aicore_print.h", "aicore_print_base.h"}) {
    const Scratch scratch;
    const std::string path = "framework/src/interface/machine/device/tilefwk/" + header;
    scratch.write(path, "#pragma once\n#define ENABLE_AICORE_PRINT 0\n#if ENABLE_AICORE_PRINT\n");
    auto journal = must(print::open_print_journal(scratch / "home"));
    must(print::enable_print(print::PrintSetup::of_checkout(scratch.path()).value(), journal));
    EXPECT_EQ(scratch.read(path), "#pragma once\n#define ENABLE_AICORE_PRINT 1\n#if ENABLE_AICORE_PRINT\n");
  }
}

TEST(PrintRecords, RebuildsTensorsOfInterleavedCores) {
  const print::PrintOutput output =
      read_output(host_print(2, "x shape=[2,3]") + host_print(2, "tensor 'x', range=[0, 6)") +
                  host_print(3, "tensor 'x', range=[4, 5)") + host_print(2, "x[0] -1.500000") +
                  host_print(3, "x[4] 9007199254740993") + host_print(2, "x[1] -nan") +
                  host_print(2, "x[2] inf") + host_print(2, "x[3] 2.000000") + host_print(2, "step 7"));
  ASSERT_EQ(output.tensors.size(), 2);
  const print::PrintedTensor& tensor = output.tensors[0];
  EXPECT_EQ(tensor.shape, "2,3");
  EXPECT_EQ(std::pair(tensor.lowest.value(), tensor.highest.value()), std::pair(-1.5, 2.0));
  EXPECT_EQ(std::tuple(tensor.nans, tensor.infinities, tensor.lost()), std::tuple(1, 1, 2));
  EXPECT_EQ(output.tensors[1].elements.at(0).value, "9007199254740993");
  EXPECT_EQ(output.texts.back().line.text, "step 7");
}

TEST(PrintRecords, ReadsTheDeviceLogOfOlderVersions) {
  std::string log;
  for (const char* text :
       {"ENABLE_AICORE_PRINT is true, AICORE Print start!", "tensor data, range=[2, 4)\n", "0.5 ", "1.5\n",
        "42", "[WARNING] The PRINT_BUFFER_SIZE (ring buffer) is full! "}) {
    log +=
        "[INFO] AICPU(19,aicpu_scheduler):2026-08-01-10:15:46.502.113 [aicore_manager.h:220]20 DumpAicoreLog "
        "\"core-24 " +
        std::string(text) + "\"\n";
  }
  const print::PrintOutput output = read_output(log);
  ASSERT_EQ(output.tensors.size(), 1);
  ASSERT_EQ(output.tensors[0].elements.size(), 2);
  EXPECT_EQ(output.tensors[0].elements[1].index, 3);
  ASSERT_EQ(output.texts.size(), 1);
  EXPECT_EQ(output.texts[0].line.text, "42");
  EXPECT_EQ(output.warnings.at(0).core, 24);
}

}  // namespace
}  // namespace ptodiag::codegen
