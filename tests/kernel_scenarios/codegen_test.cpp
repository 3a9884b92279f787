#include "kernel_scenarios/job.hpp"

namespace ptodiag::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string k_first_exp = "TExp(ubTensor_0, ubTensor_0); // [opMagic:10035]";
const std::string k_log = "run/logs/debug/plog/pypto-log-20_20260801100000000.log";
const std::string k_make_failed =
    "make: *** [kernel_aicore/M.compile:5: kernel_aicore/" + k_kernel_stem + "_aiv.o] ";

class CodeGen : public Job {
protected:
  /// Diagnoses the build of a kernel whose op 10035, from norm.py:7, was generated as `call`.
  Json diagnose_op(const std::string& call) {
    generate(k_first_exp, call + " // [opMagic:10035]");
    build();
    return diagnose();
  }

  /// Diagnoses a run whose log ends in `error`, while op 10037 is being generated.
  Json diagnose_generation(const std::string& records, const std::string& error) {
    m_scratch.write(k_log, codegen_log() + op_start(21, 10037, "MUL", 5, 9) +
                               op_start(22, 10091, "ADD", 41, 31) + records +
                               codegen_record(21, error, "ERROR"));
    return diagnose();
  }

  static Json user_line(const Json& result) { return result["finding"]["user_code"].at(0)["line"]; }
};

TEST_F(CodeGen, TracesACallToItsBlockOpAndUserLine) {
  generate();
  const Json result = call("inspect-kernel", "trace", {"--code", "TExp(ubTensor_0,ubTensor_0)"});
  ASSERT_EQ(result["total"], 2) << result;
  EXPECT_EQ(result["items"][1]["op"], 10036);
  EXPECT_EQ(result["items"][1]["user_line"], "/job/norm.py:8");
  EXPECT_THAT(result["items"][1]["dump"], mentions("!10036 TILE_EXP"));
}

TEST_F(CodeGen, TracesALineOfAFileWithoutACase) {
  const Json result = ptodiag({"inspect-kernel", "trace", "--kernel", generate().string(), "--line", "10"});
  EXPECT_EQ(result["items"][0]["opcode"], "COPY_IN") << result;
  EXPECT_THAT(call("inspect-kernel", "trace", {"--line", "99"}), mentions("lines 1 to 19"));
  EXPECT_THAT(call("inspect-kernel", "trace", {"--kernel", "other", "--line", "1"}),
              mentions("not the file or the symbol"));
}

TEST_F(CodeGen, AnAdapterErrorNamesItsThreadsOp) {
  const Json result =
      diagnose_generation("", "ErrCode: F61004! Enum: OperErr::OPERAND_COUNT_NOT_MATCHED two were expected");
  EXPECT_EQ(triage(result), "codegen F61004 constraint");
  EXPECT_THAT(result["summary"], mentions("MUL !10037"));
  EXPECT_EQ(user_line(result), 9);
}

TEST_F(CodeGen, UndefinedVarNamesTheTensorWithoutNeedAlloc) {
  const Json result = diagnose_generation(
      codegen_record(21, "insert IOperand magic: 5, tensor: t") +
          codegen_record(21, "range is [0, 8192, 5]") +
          codegen_record(21, "operand has an alloc attr, need to gen extra alloc") +
          codegen_record(21, "insert OOperand magic: 6, tensor: t") +
          codegen_record(21, "range is [8192, 16384, 6]"),
      "ErrCode: F62014! Enum: GenCodeErr::SYMBOL_NOT_FOUND failed to query by identifier: alloc identifier "
      "<buf_type=UB, range_start=8192, range_end=16384>");
  EXPECT_EQ(triage(result), "codegen F6200E undefined-symbol");
  EXPECT_THAT(result, mentions("its output, tensor 6, which lacks need_alloc"));
}

TEST_F(CodeGen, StackFrame) {
  const Json result = diagnose_op("TSort(ubTensor_0);");
  EXPECT_EQ(triage(result), "codegen F63001 stack-frame");
  EXPECT_THAT(result["summary"], mentions("holds 32768"));
  EXPECT_THAT(result, mentions(k_symbol));
  EXPECT_THAT(result["finding"]["fixes"], mentions("larger tiles"));
  EXPECT_THAT(report_of(result), HasSubstr("norm.py:7"));
}

TEST_F(CodeGen, InstructionNeedsAnotherType) {
  const Json result = diagnose_op("TStore(ubTensor_0);");
  EXPECT_EQ(triage(result), "codegen F63001 dtype-mismatch");
  EXPECT_THAT(result["summary"], mentions("_aiv.cpp:13"));
  EXPECT_THAT(result, mentions("copy_matrix_cc_to_gm"));
  EXPECT_EQ(user_line(result), 7);
}

TEST_F(CodeGen, InstructionForTheOtherCore) {
  generate(k_first_exp, "TLoadL1(ubTensor_0); // [opMagic:10035]");
  m_scratch.write(
      k_log, codegen_log() + replace_all(op_start(21, 10060, "COPY_IN", 8, 4), "IS_CUBE{0}", "IS_CUBE{1}"));
  build();
  const Json result = diagnose();
  EXPECT_EQ(triage(result), "codegen F63001 target-mismatch");
  EXPECT_THAT(result["finding"]["fixes"], mentions("vector subgraph 1 holds cube ops"));
}

TEST_F(CodeGen, UndeclaredDynamicSymbol) {
  generate("Shape2Dim(sym_7_dim_0", "Shape2Dim(sym_9_dim_0");
  build();
  const Json result = diagnose();
  EXPECT_EQ(triage(result), "codegen F63001 undefined-symbol");
  EXPECT_THAT(result["finding"]["fixes"], mentions("lacks sym_9_dim_0 for subprogram id 1 of " + k_function));
  EXPECT_THAT(result["summary"], mentions("COPY_IN !10020"));
}

TEST_F(CodeGen, MissingToolchain) {
  generate("// bisheng", "// bisheng-gone/bisheng");
  build();
  EXPECT_EQ(triage(diagnose()), "codegen F63001 environment");
  EXPECT_THAT(diagnose()["finding"]["fixes"], mentions("set_env.sh"));
}

TEST_F(CodeGen, MissingOrOldPtoIsa) {
  EXPECT_THAT(diagnose_op("pto::ExpAlgorithm::DEFAULT;")["finding"]["fixes"],
              mentions("PTO_TILE_LIB_CODE_PATH"));
  generate("TileOpImpl.h", "pto/pto-inst.hpp");
  build();
  EXPECT_EQ(triage(diagnose()), "codegen F63001 environment");
}

TEST_F(CodeGen, ALaterErrorDoesNotMaskTheCompiler) {
  diagnose_op("TStore(ubTensor_0);");
  const std::string console = m_scratch.read("run/console.txt");
  const Json result =
      diagnose(console.substr(0, console.find("Caught exception")) +
               "Traceback (most recent call last):\n  File \"/job/norm.py\", line 20, in <module>\n"
               "pypto.error.PyptoGeneralError: ErrCode: F00003, RuntimeError: _Map_base::at\n");
  EXPECT_EQ(triage(result), "codegen F63001 dtype-mismatch");
}

TEST_F(CodeGen, TerminatedBuildOfALongKernel) {
  generate("uint64_t sym", std::string(6000, '\n') + "uint64_t sym");
  const Json result = diagnose(k_make_failed +
                               "Terminated\nCaught exception: 'ErrCode: F0F619! Enum: "
                               "CmpCodeErr::COMPILE_CODE_FAILED. kernel compilation failed, ret = 15'\n");
  EXPECT_EQ(triage(result), "codegen F63001 timeout");
  EXPECT_THAT(result, mentions("6019 lines"));
  EXPECT_EQ(call("inspect-kernel", "times")["long_kernels"].at(0)["lines"], 6019);
}

TEST_F(CodeGen, UndefinedSymbolAtLinkTime) {
  const auto link = [&](const std::string& symbol) {
    return diagnose(
        "ld.lld: error: undefined symbol: " + symbol +
        "\n>>> referenced by sub_func_aiv_call_0.h:27\n"
        "[ERROR] PYPTO(20):2026-08-01 10:00:01.664 [aicore_compiler.cpp:207][MACHINE]:ErrCode: F70003! Enum: "
        "HostBackEndErr::LINK_FAILED Link kernel failed.\n");
  };
  generate();
  EXPECT_EQ(triage(link(k_symbol)), "machine F70003 link");
  EXPECT_THAT(link(k_symbol)["finding"]["fixes"], mentions("parallel_compile"));
  EXPECT_THAT(link(k_kernel_stem + "_9002"), mentions("left from an earlier run"));
}

TEST_F(CodeGen, CutOutputIsRecoveredByCompilingAgain) {
  diagnose_op("TStore(ubTensor_0);");
  const std::string console = m_scratch.read("run/console.txt");
  const Json cut = diagnose(console.substr(console.find("Caught exception")));
  EXPECT_THAT(cut["missing"], mentions("inspect-kernel compile"));
  EXPECT_THAT(call("inspect-kernel", "command")["failed_command"], mentions("make -j1 -f kernel_aicore/"));
  EXPECT_FALSE(fs::exists(m_scratch / "home/cases" / cut["case"].get<std::string>() / "compiled"));

  const Json compiled = call("inspect-kernel", "compile")["items"].at(0);
  EXPECT_EQ(compiled["errors"].at(0)["kernel_line"], 13);
  EXPECT_THAT(triage(ptodiag({"diagnose", compiled["output"]})), HasSubstr("dtype-mismatch"));
}

TEST_F(CodeGen, TimesOneKernelWithoutWritingBesideIt) {
  generate();
  const Json compiled = call("inspect-kernel", "compile", {"--kernel", "_1_aiv"})["items"].at(0);
  EXPECT_EQ(compiled["exit_code"], 0);
  EXPECT_GT(compiled["seconds"], 0);
  EXPECT_EQ(list_folder(m_kernel.parent_path()).size(), 1);

  generate("// bisheng -c", "// bisheng -c ; touch made");
  EXPECT_THAT(call("inspect-kernel", "compile", {"--kernel", "_1_aiv"}), mentions("was not run"));
  EXPECT_FALSE(fs::exists(m_scratch / "run/made"));
}

TEST_F(CodeGen, CompileTimes) {
  m_scratch.write(k_log,
                  codegen_log() + codegen_record(20,
                                                 "Top Function magic: 5, hash: 4242424242424242: Parallel "
                                                 "compilation finished in 709.6 ms"));
  m_scratch.write(
      "run/console.txt",
      "[Compiler Monitor] Stage: CodeGen(completed) | Stage elapsed: 1.2s | Total elapsed: 1.4s\n");
  const Json result = call("inspect-kernel", "times");
  EXPECT_EQ(result["stages"]["CodeGen"], 1.2) << result;
  EXPECT_EQ(result["items"].at(0)["function"], k_function);
  EXPECT_EQ(result["items"].at(0)["seconds"], 0.71);
}

TEST_F(CodeGen, AKernelEditedSinceTheBuildBlamesNoOp) {
  diagnose_op("TStore(ubTensor_0);");
  generate("uint64_t sym", "\nuint64_t sym");
  const Json result = diagnose();
  EXPECT_THAT(result["missing"], mentions("has changed since"));
  EXPECT_THAT(result["summary"], Not(mentions("!100")));
}

}  // namespace
}  // namespace ptodiag::test
