// What a pasted error is told to do.
#include "end_to_end/terminal.hpp"

#include <fmt/format.h>

namespace ptodiag::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Pasted : public Terminal {
protected:
  Json diagnose(const std::string& text) const {
    scratch.write("pasted/console.txt", text + "\n");
    return json("ptodiag diagnose pasted --json");
  }

  /// The summary and the fixes.
  std::string advice(const std::string& text) const {
    const Json result = diagnose(text);
    std::string all = result["summary"];
    for (const Json& fix : result["finding"]["fixes"]) {
      all += "\n" + fix["text"].get<std::string>();
    }
    return all;
  }

  /// As 0.2.0 raises it from line 7 of a kernel that is not at hand.
  static std::string raised(const std::string& code, const std::string& error,
                            const std::string& inner = "") {
    return fmt::format(
        "Traceback (most recent call last):\n"
        "  File \"/env/site-packages/pypto/frontend/parser/evaluator.py\", line 111, in _eval_by_python\n"
        "    return eval(exe)\n  File \"/ops/k.py\", line 7, in <module>\n    {}\n{}{}",
        code, inner, error);
  }

  static std::string core_error(const std::string& start, const std::string& reason) {
    return "[ERROR] RUNTIME(9,python):2026-09-01-10:00:00.100.200 [proc.cc:7]10 Info:" + start +
           " error, core id is 2, error code = 271, dump info: pc start: 0x10, current: 0x20. The extend "
           "info: "
           "errcode:(271) errorStr: " +
           reason + ". subErrType: 0x4.\n";
  }

  static std::string located(const std::string& what) {
    return "[ERROR] IDEDD(9,python):2026-09-01-10:00:00.100.300 [kernel_symbol_locator.cpp:7][tid:10] "
           "[Dump][Exception] " +
           what + "\n";
  }
};

TEST_F(Pasted, ATorchHabitIsSaidAgainInPyptosWords) {
  EXPECT_THAT(
      advice(raised("y = pypto.min(x, dim=0)", "TypeError: min() got an unexpected keyword argument 'dim'")),
      HasSubstr("pypto.amin(x, dim=0)"));
  EXPECT_THAT(advice(raised("y = pypto.rms_norm(x, g, eps=0.1)",
                            "TypeError: rms_norm() got an unexpected keyword argument 'eps'")),
              HasSubstr("epsilon=0.1"));
  const Json fix =
      diagnose(raised("y = pypto.matmul(a.T, b, F32)",
                      "AttributeError: 'Tensor' object has no attribute 'T'"))["finding"]["fixes"][0];
  EXPECT_THAT(fix["text"].get<std::string>(), HasSubstr("a_trans=True"));
  EXPECT_TRUE(fix.value("edits", Json::array()).empty()) << "the file is not at hand";
}

TEST_F(Pasted, OneMessageIsToldApartByItsFrames) {
  const auto through = [](const std::string& function) {
    return "  File \"/env/site-packages/pypto/_controller.py\", line 3, in " + function + " \n    pass\n";
  };
  const std::string error = "ValueError: Not concrete value";
  EXPECT_THAT(advice(raised("use(n)", error, through("set_vec_tile_shapes"))), HasSubstr("constants"));
  EXPECT_THAT(advice(raised("if i == 0:", error, through("__bool__"))), HasSubstr("pypto.cond("));
  EXPECT_THAT(advice(raised("range(n)", error, through("__index__"))), HasSubstr("pypto.loop for range"));
}

TEST_F(Pasted, AParagraphOfPybindsStaysWithItsError) {
  EXPECT_THAT(
      advice(raised(
          "y = pypto.ones([4, 8], F16)",
          "TypeError: Full(): incompatible function arguments. The following are supported:\n"
          "    1. (src: pypto.pypto_impl.Element)\n\nInvoked with: e, [[4, 8], DataType.DT_FP16], []")),
      HasSubstr("dtype="));
}

TEST_F(Pasted, NoFailureIsLeftWithoutAStepOrASummary) {
  for (const char* text :
       {"RuntimeError: Errcode: F3FFFF!\n, func Lower, file a.cpp, line 4", "FA2001", "507014",
        "RuntimeError: Errcode: F7FFFF!\nsomething new", "RuntimeError: nobody has seen this"}) {
    const Json result = diagnose(text);
    EXPECT_FALSE(result["finding"]["fixes"].empty()) << text;
    EXPECT_THAT(result["summary"].get<std::string>(), Not(testing::EndsWith(": "))) << text;
  }
  EXPECT_THAT(advice("F40005"), HasSubstr("set_vec_tile_shapes"));
}

TEST_F(Pasted, ACodeMeansWhatItDidInItsVersion) {
  const auto rule = [&](const std::string& text) {
    return diagnose(text)["finding"]["chain"]["rule"].dump();
  };
  EXPECT_THAT(rule("RuntimeError: Errcode: F21006!\nhm, func f, file a.cpp, line 4"),
              HasSubstr("within its bounds"));
  EXPECT_THAT(rule("RuntimeError: ErrCode: F21006! Enum: FeError::IS_EXIST\nhm"), HasSubstr("only once"));
}

TEST_F(Pasted, TheEvidenceAboveABareErrorIsRead) {
  const Json host = diagnose(
      "o/kernel_aicpu/flow.cpp:5:3: error: 'ARG_' was not declared in this scope\n"
      "Caught exception: 'Errcode: F3FFFF!\n, func CompileSourceCode, file symbolic_scalar.cpp, line 43\n"
      "libtile_fwk_interface.so(npu::tile_fwk::CompileSourceCode()+0xa) [0x7f]\n'")["finding"];
  EXPECT_EQ(host["code"], "F3FFFF");
  EXPECT_EQ(host["category"], "undefined-symbol");
  EXPECT_THAT(
      advice("[Compiler Monitor] | [== WARNING ==] Total elapsed [11min] exceeded the threshold\n"
             "  |__ [Compiler Monitor] Function: 1/2 | Stage: Pass(processing) | Func:[TENSOR_rows_9]"),
      AllOf(HasSubstr("TENSOR_rows_9"), HasSubstr("unroll_list")));
  EXPECT_EQ(
      diagnose(
          "FAIL\n  Not equal to tolerance rtol=0.1\n  Mismatched elements: 3 / 4")["finding"]["category"],
      "precision");
}

TEST_F(Pasted, PyptoProNamesItsOwnLineAndItsCompilersError) {
  const std::string call =
      "Traceback (most recent call last):\n  File \"/ops/mul.py\", line 30, in <module>\n    mul[1](a)\n"
      "  File \"/env/site-packages/pypto_pro/runtime/jit.py\", line 9, in _compile\n    raise error\n";
  const Json parser = diagnose(call +
                               "pypto_pro.UndefinedVariableError: ErrCode: F00004, Undefined variable 'acc'\n"
                               "  --> /ops/mul.py:12:5\n   |\n12 |     pl.store(acc, out)");
  EXPECT_EQ(parser["finding"]["user_code"][0]["line"], 12);
  const Json built = diagnose("./build/mul/kernel.cpp:8:5: error: no matching function\n" + call +
                              "RuntimeError: Failed to compile kernel 'mul'");
  EXPECT_EQ(built["finding"]["component"], "codegen");
}

TEST_F(Pasted, TheRuntimesRefusalsAreNotTheFrontends) {
  for (const char* text :
       {"RuntimeError: Errcode: FFFFFF!\nlaunch aicpu failed: 107002, func Launch, file r.cpp, line 6",
        "2026-02-01 03:00:00.021 E | rtMemcpy failed size=8 rc=507899"}) {
    EXPECT_EQ(diagnose(text)["finding"]["component"], "machine") << text;
  }
}

TEST_F(Pasted, ACoresFaultIsReadInEachWordingOfCann) {
  const std::string reason = "The address for scalar to access the internal buffer is out of bounds";
  EXPECT_THAT(advice(core_error("the error is aivec", reason)), Not(HasSubstr("cube")));
  EXPECT_THAT(advice(core_error("the error is aicore", reason)), HasSubstr("cube"));
  EXPECT_THAT(report_of(diagnose(core_error("there is an aivec", "MTE accesses an invalid GM address"))),
              HasSubstr("the core reports a bad address"));
  EXPECT_THAT(advice(core_error("there is an aivec", "A multi-bit ECC error occurs when MTE reads L1")),
              AllOf(HasSubstr("hardware"), Not(HasSubstr("offsets"))));
  EXPECT_THAT(advice(located(
                  "Error register information. coreId=2, coreType=1, SU_ERROR_T0_0=0x0 VEC_ERROR_T0_1=0x20")),
              AllOf(HasSubstr("VEC_ERROR_T0_1=0x20"), Not(HasSubstr("SU_ERROR"))));
}

TEST_F(Pasted, APlaceThatIsNotPyptosIsNotCalledSo) {
  const std::string pc = located("Error PC information. coreId=2, coreType=0, fixedPCOffset=0x40.");
  EXPECT_THAT(advice(pc + located("fault kernel_name=_Z4gemmPf, Error symbol information. coreId=2, "
                                  "coreType=0, symbol=_Z4gemmPf+0x8.")),
              AllOf(HasSubstr("another library"), Not(HasSubstr("PyPTO's own code"))));
  EXPECT_THAT(
      advice(
          pc +
          located(
              "[Symbolize] Group[0] oFile=unknown fixedPCOffset=0x40 symbol=unknown cores=[{id=2,type=0}]")),
      AllOf(HasSubstr("place is unknown"), Not(HasSubstr("PyPTO's own code"))));
}

TEST_F(Pasted, AMatmulIsHeldToTheLimitsOfItsChip) {
  const auto why = [&](const std::string& soc) {
    scratch.write("pasted/k.py", fmt::format(R"(import pypto
@pypto.frontend.jit(codegen_options={{"soc_version": "{}"}})
def mm(a: pypto.Tensor([512, 512], pypto.DT_BF16), bias: pypto.Tensor([1, 512], pypto.DT_BF16), out):
    pypto.set_cube_tile_shapes([256, 256], [128, 160], [256, 256])
    #
    #
    out[:] = pypto.matmul(a, a, pypto.DT_FP32, extend_params={{"bias_tensor": bias}})
)",
                                             soc));
    return diagnose(raised(
        "out[:] =",
        "RuntimeError: ErrCode: F0000C!\nInvalid L1/L0 relation: kL0=128, kL1a=160"))["finding"]["chain"]
                                                                                     ["state"]
                                                                                         .dump();
  };
  EXPECT_THAT(why("Ascend910B"), AllOf(HasSubstr("L0C"), HasSubstr("bias"), Not(HasSubstr("L0A"))));
  EXPECT_THAT(why("Ascend950"), AllOf(HasSubstr("kL1"), Not(HasSubstr("L0C")), Not(HasSubstr("bias's"))));
  EXPECT_THAT(why("Kirin9030"), HasSubstr("L0A"));
}

TEST_F(Pasted, ATensorPrintedAsOneRecordKeepsItsValuesButNotACutOne) {
  const auto read = [&](int count, std::size_t bytes) {
    std::string text = fmt::format("tensor 'ub', range=[0, {})", count);
    for (int index = 0; index < count; ++index) {
      text += fmt::format("\nub[{}] {}", index, index == 1 ? "nan" : "125.000000");
    }
    scratch.write(
        "p/debug/plog/pypto-log-4_20260901093000118.log",
        "[INFO ] PYPTO(4):2026-09-01 09:30:01.640 [AICORE][Core-2](time:88) " + text.substr(0, bytes) + "\n");
    return json("ptodiag aicore-print read --path p --json")["items"][0];
  };
  const Json whole = read(4, 511);
  EXPECT_EQ(whole["lost"], 0);
  EXPECT_EQ(whole["nan"], 1);
  const Json cut = read(64, 511);
  EXPECT_GT(cut["lost"], 30);
  EXPECT_EQ(cut["min"], 125.0) << "a number that was cut short is no value";
}

TEST_F(Terminal, ExplainKnowsFunctionsAndTheirTorchNames) {
  EXPECT_THAT(shell("ptodiag explain pypto.topk").out,
              AllOf(HasSubstr("topk(input, k"), HasSubstr("last axis"), HasSubstr("0.2.0")));
  EXPECT_THAT(shell("ptodiag explain torch.cat").out, HasSubstr("pypto.concat(tensors"));
  EXPECT_THAT(shell("ptodiag explain pypto.amx").out, HasSubstr("pypto.amax"));
  EXPECT_THAT(shell("ptodiag explain FB4001").out, HasSubstr("VERIFY_RESULT_MISMATCH"));
}

}  // namespace
}  // namespace ptodiag::test
