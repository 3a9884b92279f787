#include "cases/trust.hpp"
#include "kernel_scenarios/job.hpp"
#include "support/strings.hpp"
#include "symbols/symbolizer.hpp"

#include <numeric>

namespace ptodiag::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string k_load = "TLoad(ubTensor_0, gmTensor_1); // [opMagic:10020]\n";
const std::string k_binary = "run/wk/extra-info/data-dump/6/PyPTO_norm_0_host.o";

std::string exception_line(const std::string& meaning, int retcode) {
  return "[Error]: " + meaning +
         ", device_id: 6, stream_id: 47, task_id: 2, retcode: " + std::to_string(retcode) +
         ", kernelName: PyPTO_norm_0_mix_aic\n";
}

std::string aicpu_line(const std::string& text) {
  return "[ERROR] AICPU(28,aicpu_scheduler):2026-08-01-10:00:05.087.412 [dev.cpp:19]29 Run " + text + "\n";
}

const std::string k_error_271 =
    "[ERROR] RUNTIME(20,python):2026-08-01-10:00:05.314.902 [proc.cc:7]21 Proc:there is an aicore error "
    "exception, core "
    "id is 0, error code = 271, dump info: pc start: 0x1200\nThe extend info: errcode:(271) errorStr: The "
    "MPU address "
    "access is invalid. subErrType: 0x4.\n" +
    exception_line("aicore exception", 507015);

class AiCore : public Job {
protected:
  /// Builds the kernel as the runtime would dump it, and returns the offset of an instruction inside TLOAD.
  std::string dump_binary() {
    generate();
    build();
    const fs::path binary =
        m_scratch.write(k_binary, must(read_file(fs::path(m_kernel).replace_extension(".o"))));
    std::vector<std::uint64_t> offsets(128);
    std::iota(offsets.begin(), offsets.end(), 0);
    const auto chains = must(symbols::symbolize(binary, offsets, Context()));
    const auto inside = std::ranges::find_if(chains, [](const symbols::InlineChain& chain) {
      return !chain.empty() && contains(chain.front().function, "TLOAD");
    });
    return hex(offsets.at(static_cast<std::size_t>(inside - chains.begin())));
  }

  Json diagnose_trap(const std::string& offset, const std::string& symbol) {
    m_scratch.write("run/logs/debug/plog/plog-20_20260801100000000.log",
                    locator_records(20, 6, 1, offset, symbol) + locator_records(20, 7, 1, offset, symbol));
    return diagnose(exception_line("aicore exception", 507015));
  }

  /// Diagnoses the build of a cube kernel with a line added by hand.
  Json diagnose_added(const std::string& line) {
    generate(k_load, k_load + line + "\n", "aic");
    build();
    return diagnose();
  }
};

TEST_F(AiCore, FollowsThePcToTheUsersLine) {
  const Json result = diagnose_trap(dump_binary(), k_symbol);
  EXPECT_EQ(triage(result), "aicore - device-exception");
  EXPECT_THAT(result["summary"], mentions("_aiv.cpp:12"));
  EXPECT_EQ(result["finding"]["user_code"].at(0)["line"], 6);
  EXPECT_THAT(result, mentions("AIV coreId=6,7"));
  EXPECT_THAT(result["finding"]["fixes"].at(0), mentions("runtime_debug_mode 4"))
      << "a copy: out of bounds ranks first";

  const Json fault = call("inspect-kernel", "symbolize")["items"].at(0);
  EXPECT_EQ(fault["frames"], (Json{"pto::TLOAD at TileOpImpl.h:20", "TLoad at TileOpImpl.h:22",
                                   k_symbol + " at " + k_kernel_stem + "_aiv.cpp:12"}));
}

TEST_F(AiCore, SymbolizesOneAddressWithoutACase) {
  const std::string offset = dump_binary();
  const auto symbolize = [&](const fs::path& object, const std::string& address) {
    return ptodiag({"inspect-kernel", "symbolize", "--object", object.string(), "--address", address});
  };
  EXPECT_THAT(symbolize(m_scratch / k_binary, offset), mentions("pto::TLOAD"));
  EXPECT_THAT(symbolize(m_scratch / k_binary, "0xffffff"), mentions("has no line for offset 0xffffff"));
  EXPECT_THAT(symbolize(m_kernel, offset), mentions("could not read"));
  EXPECT_THAT(symbolize(m_scratch / k_binary, "pc"), mentions("not a hex offset"));
}

TEST_F(AiCore, ABinaryOfAnotherRunNamesNoLine) {
  const Json result = diagnose_trap(dump_binary(), "TENSOR_other_8_0_4294967296");
  EXPECT_THAT(result["missing"], mentions("from another run"));
  EXPECT_THAT(result["finding"]["user_code"], testing::IsEmpty());
}

TEST_F(AiCore, AFaultInTheFramework) {
  const Json result = diagnose_trap("0x2e70", "PyPTO_norm_0_mix_aiv");
  EXPECT_THAT(result["summary"], mentions("not in a generated kernel"));
  EXPECT_THAT(result["finding"]["fixes"].at(0), mentions("MACHINE"));
  EXPECT_THAT(result["missing"], mentions("--address 0x2e70"));
}

TEST_F(AiCore, Timeouts) {
  const Json result = diagnose(exception_line("aicore timeout", 507014));
  EXPECT_EQ(triage(result), "aicore - timeout");
  EXPECT_THAT(result["finding"]["fixes"].at(0), mentions("lost dependency"));
  EXPECT_EQ(triage(diagnose(
                exception_line("aicpu exception", 507018) +
                aicpu_line("ErrCode: F72001! \"#sche.dtask.leave: Aicpu[1] proc finish, but timeout!\""))),
            "machine F72001 timeout");
}

TEST_F(AiCore, AicpuExceptions) {
  const std::string old_callback =
      "[ERROR] Exception Type: exception invalid error\n"
      "taskid: 0, streamid: 5, tid: 21, deviceid: 2, retcode: 507018\nkernelName = (null)\n";
  EXPECT_EQ(triage(diagnose(old_callback)), "machine - device-exception");
  EXPECT_THAT(diagnose(old_callback)["missing"], mentions("device's log"));
  EXPECT_EQ(triage(diagnose(old_callback +
                            aicpu_line("Get KFC DynTileFwkKernelServer api success, but func is nullptr"))),
            "environment - environment");
  const Json assertion =
      diagnose(old_callback + aicpu_line(R"(ErrCode: F74008! "Assertion failed (i < n): " "Bad slot.")"));
  EXPECT_EQ(triage(assertion), "machine F74008 device-exception");
  EXPECT_THAT(assertion["summary"], mentions("Bad slot"));
}

TEST_F(AiCore, Error271FromAUbReadInACubeKernel) {
  EXPECT_THAT(diagnose(k_error_271)["finding"]["fixes"].at(0), mentions("If a print in a cube"));
  generate(k_load,
           k_load + "AiCoreLogF(param->ctx, \"%f\",\n  ((__ubuf__ float*)ubTensor_0.GetAddr())[5]);\n",
           "aic");
  EXPECT_THAT(diagnose(k_error_271)["summary"], mentions("_aic.cpp:13 reads UB"));
  EXPECT_EQ(call("aicore-print", "check")["items"].at(0)["problem"], "ub_read_on_cube");
}

TEST_F(AiCore, UbPrintInACubeKernel) {
  const Json result =
      diagnose_added("AiCorePrintUbTensor(param->ctx, (__ubuf__ float*)ubTensor_0.GetAddr(), 8, 0, \"u\");");
  EXPECT_EQ(triage(result), "codegen F63001 target-mismatch");
  EXPECT_THAT(result["finding"]["fixes"].at(0), mentions("_aic.cpp:13"));
  EXPECT_THAT(result["finding"]["fixes"], Not(mentions("owners of the passes")));
}

TEST_F(AiCore, UbCopyInACubeKernel) {
  const Json result = diagnose_added("copy_ubuf_to_gm(ubTensor_0.GetAddr());");
  EXPECT_EQ(triage(result), "codegen F63001 target-mismatch");
  EXPECT_THAT(result["finding"]["fixes"].at(0), mentions("no DMA out of UB"));
}

TEST_F(AiCore, PrintsThatThePlatformLacks) {
  EXPECT_EQ(triage(diagnose_added("float8_e4m3_t* p;")), "codegen F63001 dtype-mismatch");
  EXPECT_THAT(diagnose_added("AiCorePrintL1Tensor(param->ctx);"), mentions("SUPPORT_L1_COPY"));
  const Json checked =
      ptodiag({"aicore-print", "check", "--core", "aic", "--platform", "950", "--code",
               "AiCorePrintL1Tensor(param->ctx, (__cbuf__ half*)a, 8, 0, (__gm__ half*)64, \"a\");"});
  EXPECT_EQ(checked["items"].at(0)["problem"], "l1_on_950");
}

TEST_F(AiCore, AddsACallThatCompilesAndRemovesIt) {
  const std::string original = must(read_file(generate()));
  EXPECT_THAT(call("aicore-print", "add", {"--line", "9", "--tensor", "ubTensor_0"}),
              mentions("was not added"));
  EXPECT_EQ(must(read_file(m_kernel)), original);
  EXPECT_THAT(call("aicore-print", "add", {"--line", "12", "--tensor", "ubTensor_0"})["summary"],
              mentions("_aiv.cpp:14"));
  EXPECT_EQ(call("inspect-kernel", "compile", {"--kernel", "aiv"})["items"].at(0)["exit_code"], 0);
  EXPECT_EQ(ptodiag({"aicore-print", "remove"})["total"], 1);
  EXPECT_EQ(must(read_file(m_kernel)), original);
}

TEST_F(AiCore, SetupBuildsWithPrintingOnUntilRemoved) {
  const std::string header = "framework/src/interface/machine/device/tilefwk/aicore_print_base.h";
  m_scratch.write("pypto/" + header, "#define ENABLE_AICORE_PRINT 0\n");
  m_scratch.write("pypto/framework/src/passes/pass_mgr/pass_manager.cpp", "");
  m_scratch.write("pypto/python/pypto/__init__.py", "");
  must(cases::trust(m_scratch / "home",
                    m_scratch.write("run/ptodiag.yaml", "build: cp " + header + " built.h\n")));
  EXPECT_THAT(ptodiag({"aicore-print", "setup", "--source", (m_scratch / "pypto").string()}),
              mentions("was rebuilt"));
  EXPECT_THAT(m_scratch.read("pypto/built.h"), HasSubstr("PRINT 1"));
  EXPECT_THAT(ptodiag({"aicore-print", "remove"}), mentions("until it is rebuilt"));
  EXPECT_THAT(m_scratch.read("pypto/" + header), HasSubstr("PRINT 0"));
}

TEST_F(AiCore, ReadsTensorsBackInPages) {
  std::string log = host_print(2, "tensor 'x', range=[0, 4000)");
  for (int i = 0; i < 4000; ++i) {
    log += host_print(2, "x[" + std::to_string(i) + "] " + (i == 7 ? "nan" : std::to_string(i)));
  }
  m_scratch.write("run/console.txt", log);
  const Json tensor = call("aicore-print", "read")["items"].at(0);
  EXPECT_EQ(std::tuple(tensor["max"], tensor["nan"], tensor["lost"]), std::tuple(3999, 1, 0));
  const Json page = call("aicore-print", "read", {"--tensor", "x", "--offset", "100"});
  EXPECT_EQ(page["items"].at(0)["index"], 1600);
  EXPECT_THAT(page["next"], mentions("offset"));
  EXPECT_THAT(page["next"], testing::AllOf(mentions("\"case\""), testing::Not(mentions("\"path\""))));
}

TEST_F(AiCore, NoOutputAtAll) {
  generate();
  m_scratch.write("run/logs/debug/plog/pypto-log-20_20260801100000000.log",
                  codegen_record(20, "slow", "WARN "));
  const Json reasons = call("aicore-print", "read")["items"];
  EXPECT_THAT(reasons, mentions("ENABLE_AICORE_PRINT is 0"));
  EXPECT_THAT(reasons, mentions("No kernel of this run has a print call"));
  EXPECT_THAT(reasons, mentions("no INFO record"));
}

TEST_F(AiCore, PrintOverflow) {
  const Json result = diagnose(
      host_print(2, "tensor 'x', range=[0, 32768)") + host_print(2, "x[0] 1") +
      host_print(2,
                 "[WARNING] The PRINT_BUFFER_SIZE (ring buffer) is full! Current buffer: 131072 bytes "
                 "(128 KB). Recommend: set PRINT_BUFFER_SIZE >= 262144 (256 KB)"));
  EXPECT_EQ(triage(result), "aicore - capacity");
  EXPECT_THAT(result, mentions("asked for 32768 elements"));
  EXPECT_EQ(call("aicore-print", "read")["items"].at(0)["lost"], 32767);
}

TEST_F(AiCore, MisalignedStaging) {
  generate(k_load,
           k_load +
               "AiCorePrintL1Tensor(param->ctx, (__cbuf__ half*)a, 8, 0, (__gm__ "
               "half*)(param->funcData->workspaceAddr + 20), \"a\");\n",
           "aic");
  const Json result = diagnose(
      host_print(2,
                 "[WARNING] AiCorePrintL1Tensor: Parameter 5 (L1 staging address) is not aligned to 32 "
                 "bytes. Current L1 staging address: 0x12c014"));
  EXPECT_EQ(triage(result), "aicore - constraint");
  EXPECT_THAT(result["finding"]["fixes"].at(0), mentions("20 bytes past a multiple of 32"));
}

}  // namespace
}  // namespace ptodiag::test
