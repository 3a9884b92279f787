#include "triage/triage.hpp"

#include "helpers/log_lines.hpp"
#include "helpers/scratch.hpp"
#include "support/strings.hpp"
#include "triage/classify.hpp"

#include <fmt/core.h>

namespace ptodiag::triage {
namespace {

using knowledge::Category;
using knowledge::Component;
using test::k_log;
using test::LogText;
using test::must;
using test::traceback;
using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Classify, TheFirstErrorIsTheRootAndTheTagIsNotThePass) {
  scratch.write(k_log, log.starts("OoOSchedule")
                           .pass_error("a.cpp:5", "[AddAlloc.Tensor]:first")
                           .pass_error("b.cpp:6", "[AddAlloc.Tensor]:second")
                           .gives_up("OoOSchedule"));
  const Failure failure = failure_of();
  EXPECT_EQ(failure.message + " " + failure.raised_at.str(), "first a.cpp:5");
  EXPECT_EQ(failure.pass + " " + failure.function, "OoOSchedule f_hiddenfunc_5");
  EXPECT_EQ(failure.cascade.size(), 3);
}

TEST_F(Classify, AThrowInsideAPassKeepsItsCodeAndIsThePasss) {
  scratch.write(k_log,
                log.starts("ExpandFunction")
                    .assertion("F2FFFF! Enum: InternalError::FE_INNER_ERROR\nodd", "F, file op.cpp, line 3"));
  const Failure failure = failure_of();
  EXPECT_EQ(failure.component, Component::pass);
  EXPECT_EQ(failure.code + " " + failure.pass, "F2FFFF ExpandFunction");
}

TEST_F(Classify, ACaughtErrorIsNotBlamedForALaterOne) {
  scratch.write(k_log, rejects_tile(rejects_tile(log, 24), 40));
  scratch.write("console.txt",
                traceback("RuntimeError: CHECK FAILED: ErrCode: F0000C! Enum: "
                          "ExternalError::INVALID_TILE\nkL0(40) and nL0(64) must be aligned to 16 elements"));
  const Failure failure = failure_of();
  EXPECT_THAT(failure.message, HasSubstr("kL0(40)"));
  EXPECT_EQ(failure.raised_at.str(), "cube.cpp:360");
  EXPECT_EQ(harmless.size(), 1);

  scratch.write("console.txt", traceback("KeyError: 'mean'"));
  EXPECT_EQ(failure_of().component, Component::environment);
  EXPECT_EQ(failure_of().message, "KeyError: 'mean'");
}

TEST_F(Classify, ACaughtErrorBeforeAGoodCompilationIsNoFailure) {
  scratch.write(
      k_log, rejects_tile(log, 24).runs("CodegenPreproc").line("DEBUG", "[host_machine.cpp:1][MACHINE]:bye"));
  scratch.write("console.txt", "skipped\ndone\n");
  EXPECT_EQ(must(try_to_classify()).verdict, Verdict::ok);
  EXPECT_EQ(failure_of(1).code, "F0000C");
}

TEST_F(Classify, StatusZeroIsOkWhateverWasLogged) {
  scratch.write(k_log, log.starts("AutoCast").gives_up("AutoCast"));
  EXPECT_EQ(must(try_to_classify(0)).verdict, Verdict::ok);
}

TEST_F(Classify, APassThatDiedSilentlyIsKnownByTheStatus) {
  scratch.write(k_log, log.runs("AutoCast").starts("InsertSync"));
  EXPECT_EQ(failure_of().pass, "InsertSync");
  EXPECT_EQ(failure_of(1).pass, "InsertSync");
  EXPECT_EQ(failure_of(124).category, Category::timeout);
  EXPECT_EQ(failure_of(139).category, Category::segfault);
  EXPECT_EQ(failure_of(137).category, Category::other);
  EXPECT_EQ(failure_of(137).mode, FailureMode::killed);
}

TEST_F(Classify, ASilentCrashBeforeAnyPassIsTheFrontends) {
  scratch.write("output/output_20260316_100200_000001_100/topo.json", "");
  EXPECT_EQ(failure_of(139).component, Component::frontend);
}

TEST_F(Classify, WithoutALogTheDumpsNameThePassOfTheFailingFunction) {
  for (const char* dump :
       {"Pass_02_AutoCast/Before_002_AutoCast_wrapper_2", "Pass_02_AutoCast/After_002_AutoCast_wrapper_2",
        "Pass_03_InsertSync/Before_003_InsertSync_wrapper_2",
        "Pass_03_InsertSync/After_003_InsertSync_wrapper_2",
        "Pass_02_AutoCast/Before_002_AutoCast_kernel_5"}) {
    scratch.write(fmt::format("output/output_20260316_100200_000001_100/{}.json", dump), "{}");
  }
  scratch.write("console.txt", "gmp: overflow in mpz type\n");
  const Failure failure = failure_of(134);
  EXPECT_EQ(failure.pass + " " + failure.function, "AutoCast kernel_5");
  EXPECT_EQ(failure.mode, FailureMode::crash);

  scratch.write("console.txt",
                traceback("pypto.error.PyptoGeneralError: Failed to compile function 'kernel'.\n"
                          "ASSERT FAILED: ErrCode: F21007! Enum: FeError::NOT_EXIST\nabsent"));
  EXPECT_EQ(failure_of().pass, "AutoCast");
}

TEST_F(Classify, PythonsGeneralCodeDoesNotHideCodeGen) {
  scratch.write(
      k_log, log.runs("CodegenPreproc").line("INFO", "[c.cpp:1][CODEGEN]:Start\nGen OP IS: !10042 TILE_DIV"));
  scratch.write("console.txt", traceback("pypto.error.PyptoGeneralError: ErrCode: F00003, RuntimeError: "
                                         "Failed to compile function 'f'.\nUnknown"));
  const Failure failure = failure_of();
  EXPECT_EQ(failure.component, Component::codegen);
  EXPECT_THAT(failure.generated_op->message, HasSubstr("!10042"));
}

TEST_F(Classify, AStrayExceptionDoesNotMaskTheErrorBeforeIt) {
  const std::string stray = traceback(
      "pypto.error.PyptoGeneralError: ErrCode: F00003, RuntimeError: Failed to call JIT function "
      "'k'.\n_Map_base::at");
  scratch.write("console.txt",
                "Caught exception: 'ErrCode: F63001! kernel compilation failed, ret = 512'\n" + stray);
  EXPECT_EQ(failure_of().code, "F63001");

  scratch.write("console.txt", stray);
  scratch.write(
      k_log, log.runs("CodegenPreproc")
                 .line("ERROR", "[c.cpp:6][CODEGEN]:ErrCode: F63001! kernel compilation failed, ret = 512"));
  EXPECT_EQ(failure_of().code, "F63001");
}

TEST_F(Classify, ReadsAnAssertionThatGoogleTestCaught) {
  scratch.write("console.txt",
                "C++ exception with description \"ASSERTION FAILED: n % 8 == 0\nodd, func Sum, file "
                "reduction.cpp, line 374\n"
                "\" thrown in the test body.\n");
  const Failure failure = failure_of();
  EXPECT_EQ(failure.raised_at.str(), "reduction.cpp:374");
  EXPECT_EQ(failure.component, Component::frontend);
}

TEST_F(Classify, ASlowStageIsAFailureOnlyIfItNeverFinishes) {
  const std::string warning =
      "[Compiler Monitor] | [** WARNING **] Function: 3/7 | Stage: Pass(processing) | Func:[f_8]\n";
  scratch.write("console.txt", warning + "^C" + traceback("KeyboardInterrupt"));
  const Failure failure = failure_of();
  EXPECT_EQ(failure.category, Category::timeout);
  EXPECT_EQ(failure.component, Component::pass);

  scratch.write("console.txt", warning + "[Compiler Monitor] Monitoring stopped | Total elapsed: 11min\n");
  EXPECT_EQ(must(try_to_classify()).verdict, Verdict::inconclusive);
}

TEST_F(Classify, TheFirstOfAChainOfExceptionsIsTheRoot) {
  scratch.write("console.txt",
                traceback("NameError: name 'top' is not defined", 37) +
                    "\nDuring handling of the above exception, another exception occurred:\n\n" +
                    traceback("RuntimeError: Errcode: F21004!\ntile shape not set", 70));
  const Failure failure = failure_of();
  EXPECT_EQ(failure.category, Category::undefined_symbol);
  EXPECT_EQ(failure.component, Component::frontend);
  EXPECT_EQ(failure.traceback.back().place.line, 37);
}

TEST_F(Classify, EqualFailuresOfRanksAreGroupedAndTheFirstIsNamed) {
  scratch.write("pypto-log-100_20260316100200000.log",
                LogText(100).runs("A").starts("AutoCast").pass_error("a.cpp:1", "[A.B]:op 1 is bad"));
  scratch.write("pypto-log-101_20260316100200001.log",
                LogText(101).starts("AutoCast").pass_error("a.cpp:1", "[A.B]:op 2 is bad"));
  EXPECT_THAT(failure_of().peers, ElementsAre("pid 101", "pid 100"));
  EXPECT_EQ(failure_of().message, "op 2 is bad");
}

TEST_F(Classify, ALaunchersOwnExceptionYieldsToTheRanks) {
  std::string console;
  for (const char* rank : {"[rank1]: ", "[rank0]: "}) {
    console +=
        rank + replace_all(trim_end(traceback("KeyError: 'k'")), "\n", std::string("\n") + rank) + "\n";
  }
  scratch.write("console.txt",
                console + traceback("torch.distributed.elastic.multiprocessing.errors.ChildFailedError: "));
  EXPECT_EQ(failure_of().message, "KeyError: 'k'");
  EXPECT_THAT(failure_of().peers, ElementsAre("rank 1", "rank 0"));
}

TEST_F(Classify, SaysWhenItCannotTellAndRefusesWhatIsUnrelated) {
  scratch.write("console.txt", log.line("WARN", "[a.cpp:1][MACHINE]:odd"));
  const Triage diagnosis = must(try_to_classify());
  EXPECT_EQ(diagnosis.verdict, Verdict::inconclusive);
  EXPECT_FALSE(diagnosis.missing.empty());

  scratch.write("console.txt", "milk\neggs\n");
  EXPECT_THAT(test::error_of(try_to_classify()), HasSubstr("does not look like"));
}

class AfterCompiling : public Classify {
protected:
  AfterCompiling() {
    scratch.write(k_log, log.runs("AutoCast")
                             .line("INFO", "[c.cpp:1][CODEGEN]:Gen OP IS: x")
                             .line("DEBUG", "[host_machine.cpp:133][MACHINE]:HostMachine is destroying..."));
  }
};

TEST_F(AfterCompiling, ASilentFailureIsNotCodeGens) {
  for (const int status : {1, 124, 139}) {
    EXPECT_EQ(failure_of(status).component, Component::environment) << status;
  }
}

TEST_F(AfterCompiling, WhatTheRunGotPastIsNoFailure) {
  scratch.write("console.txt",
                ".bashrc: line 12: conda: command not found\n"
                "[Compiler Monitor] | [** WARNING **] Function: 3/7 | Stage: CodeGen(processing)\n");
  EXPECT_EQ(must(try_to_classify()).verdict, Verdict::ok);
  EXPECT_EQ(failure_of(127).rule_id, "command-not-found");
}

TEST_F(Classify, TheScriptsOwnErrorIsNotReadAsOneOfPyptos) {
  const std::string frames = "Traceback (most recent call last):\n  File \"k.py\", line 3, in f\n    ";
  scratch.write("console.txt",
                frames + "f(timeout=1)\nTypeError: f() got an unexpected keyword argument 'timeout'\n");
  EXPECT_EQ(failure_of().category, Category::other);
  scratch.write("console.txt", frames + "assert torch.allclose(a, b)\nAssertionError\n");
  EXPECT_EQ(failure_of().category, Category::precision);
}

}  // namespace
}  // namespace ptodiag::triage
