// What a program survived is not its ending, and what it did not is, whatever the exit status.
#include "helpers/runner_output.hpp"
#include "triage/classify.hpp"

namespace ptodiag::triage {
namespace {

using testing::ElementsAre;
using testing::SizeIs;

constexpr const char* k_kernel_error =
    "RuntimeError: Errcode: FC0000!\nshapes differ, func Check, file binary.cpp, line 52";

class Outcome : public Classify {
protected:
  void prints(std::string_view text) { scratch.write("console.txt", text); }

  static std::string caught(std::string_view exception) {
    return fmt::format(
        "Traceback (most recent call last):\n  File \"k.py\", line 4, in load\n    step()\n{}\n", exception);
  }
};

TEST_F(Outcome, ASurvivedErrorIsNotALaterCrashKillHangOrExit) {
  prints(caught("ModuleNotFoundError: No module named 'extra'") + "using the fallback\n");
  for (const auto& [status, mode] : {std::pair{139, FailureMode::crash},
                                     {137, FailureMode::killed},
                                     {124, FailureMode::hang},
                                     {1, FailureMode::error}}) {
    const Failure failure = failure_of(status);
    EXPECT_TRUE(failure.is_silent()) << status;
    EXPECT_EQ(failure.mode, mode);
    EXPECT_THAT(harmless, SizeIs(1));
  }
}

TEST_F(Outcome, AHandlerThatGivesUpEndsOnItsError) {
  prints(caught(k_kernel_error));
  EXPECT_THAT(failures_of(), ElementsAre(": shapes differ"));
  prints(caught(k_kernel_error) + caught("AssertionError: too slow") + "\n\n\n2 of 5 cases failed\n");
  EXPECT_THAT(failures_of(), ElementsAre(": shapes differ", ": AssertionError: too slow"));
}

TEST_F(Outcome, TheScriptShowsWhetherItsTopLevelCaughtTheError) {
  prints(test::traceback(k_kernel_error, 2) + "\nfinished\n");
  scratch.write("kernel.py", "try:\r\n\trun()\r\nexcept Exception:\r\n\tlog()\r\n");
  EXPECT_EQ(verdict_of(0), Verdict::ok);
  EXPECT_TRUE(failure_of(1).is_silent());
  scratch.write("kernel.py", "if ready:\n    run()\n");
  EXPECT_THAT(failures_of(0), ElementsAre(": shapes differ"));
  EXPECT_THAT(failures_of(1), ElementsAre(": shapes differ"));
}

TEST_F(Outcome, ThePassThatACaughtErrorLeftOpenIsNotBlamedForTheExit) {
  scratch.write(test::k_log, log.starts("ExpandFunction"));
  prints(replace_all(caught(k_kernel_error), "step()", "func.EndFunction()") + "\nno checkpoint\n");
  EXPECT_EQ(failure_of(1).pass, "");
  EXPECT_EQ(failure_of(137).pass, "");
}

TEST_F(Outcome, ACaughtErrorThatBrokePyptoComesBeforeItsFallout) {
  prints(caught(k_kernel_error) + "\ntrying a smaller tile\n" +
         test::traceback("RuntimeError: function nested is not allowed"));
  EXPECT_THAT(failures_of(), ElementsAre(": shapes differ", ": fallout"));
}

TEST_F(Outcome, NothingBeforeAPassedSummaryIsAFailure) {
  scratch.write(test::k_log,
                log.starts("AutoCast").pass_error("a.cpp:1", "[A.B]:expected").gives_up("AutoCast"));
  prints(test::traceback(k_kernel_error) + ".\n1 passed in 0.52s\n");
  EXPECT_EQ(verdict_of(std::nullopt), Verdict::ok);
  EXPECT_EQ(verdict_of(0), Verdict::ok);
}

TEST_F(Outcome, StatusZeroOfAPipeHidesNoFailure) {
  prints("building\n" + test::traceback(k_kernel_error));
  EXPECT_THAT(failures_of(0), ElementsAre(": shapes differ"));
  command.argv = {"python3", "kernel.py"};  // Then the status is the program's own.
  EXPECT_EQ(verdict_of(0), Verdict::ok);
  prints(test::pytest_output("short", {{"test_a", {k_kernel_error}}}));
  EXPECT_THAT(failures_of(0), ElementsAre("test_a: shapes differ"));
}

TEST_F(Outcome, AVerifierMismatchFailsARunThatExitsWithZero) {
  const std::string mismatch = "tensor_graph Verify for 1 data view list index 0 result FAILED";
  prints("done\n");
  const fs::path own_log =
      scratch.write("output/output_20260316_100200_000001_100/verify/interpreter.log",
                    "[2026-03-16 10:02:24][ERROR][tid:7] ErrCode: FB4001! " + mismatch + "\n");
  EXPECT_EQ(failure_of(0).code, "FB4001");
  fs::remove(own_log);
  scratch.write(
      test::k_log,
      log.line("ERROR", "[flow_verifier.cpp:107][VERIFY]:ErrCode: FB4001! " + mismatch).runs("AutoCast"));
  EXPECT_THAT(failures_of(0), ElementsAre(": " + mismatch));
  EXPECT_EQ(failure_of(0).category, knowledge::Category::precision);
  EXPECT_EQ(failure_of(0).component, knowledge::Component::verify);
}

TEST_F(Outcome, AComparisonAfterTheTimingModelAloneIsNoPrecisionBug) {
  const std::string output = "output/output_20260316_100200_000001_100/";
  prints(test::traceback("AssertionError: Tensor-likes are not close!"));
  EXPECT_EQ(failure_of(1).category, knowledge::Category::precision);
  scratch.write(output + "CostModelSimulationOutput/topo.json", "{}");
  EXPECT_EQ(failure_of(1).category, knowledge::Category::config);
  EXPECT_EQ(failure_of(1).component, knowledge::Component::simulation);
  scratch.write(output + "PvModelOutput/out.bin", "0");
  EXPECT_EQ(failure_of(1).category, knowledge::Category::precision);
}

}  // namespace
}  // namespace ptodiag::triage
