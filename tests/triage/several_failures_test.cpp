// Runs of several tests, cases or programs.
#include "helpers/runner_output.hpp"
#include "triage/classify.hpp"
#include "triage/identity.hpp"

namespace ptodiag::triage {
namespace {

using test::gtest_output;
using test::pytest_output;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* k_pass_failed =
    "RuntimeError: Errcode: FFFFFF!\nRun pass failed., func CompileFunction, file host_machine.cpp, line 179";
constexpr const char* k_no_tile =
    "RuntimeError: Errcode: F21004!\nop [EXP]tile shape not set, func Operation, file operation.cpp, line "
    "184";
constexpr const char* k_bad_shapes =
    "RuntimeError: Errcode: FC0000!\nshapes differ, func Check, file binary.cpp, line 52";
constexpr const char* k_nested = "RuntimeError: function nested is not allowed";
constexpr const char* k_while_handling =
    "\nDuring handling of the above exception, another exception occurred:\n\n";

class Several : public Classify {
protected:
  void console(std::string_view text) { scratch.write("console.txt", text); }

  void pass_fails(std::string_view pass, std::string_view message) {
    scratch.write(test::k_log,
                  log.starts(pass).pass_error("a.cpp:5", fmt::format("[A.B]:{}", message)).gives_up(pass));
  }
};

TEST_F(Several, EachTestGetsItsOwnErrorFromTheLogInEveryStyle) {
  pass_fails("ExpandFunction", "odd tile");
  pass_fails("OoOSchedule", "no room");
  for (const char* style : {"long", "short", "line", "native"}) {
    console(pytest_output(
        style, {{"test_a", {k_pass_failed}}, {"test_b", {"KeyError: 'k'"}}, {"test_c", {k_pass_failed}}}));
    EXPECT_THAT(failures_of(), ElementsAre("test_a: odd tile", "test_b: KeyError: 'k'", "test_c: no room"))
        << style;
    const std::vector<Failure> failures = test::must(try_to_classify(1)).failures;
    EXPECT_EQ(failures.at(0).pass + "," + failures.at(1).pass + "," + failures.at(2).pass,
              "ExpandFunction,,OoOSchedule");
  }
}

TEST_F(Several, ParametersThatMeetOneMistakeAreOneFailure) {
  std::vector<test::FailedTest> tests;
  for (int i = 1; i <= 7; ++i) {
    pass_fails("OoOSchedule", i == 6 ? "no order" : fmt::format("needs {} bytes", i));
    tests.push_back({fmt::format("t[{}]", i), {k_pass_failed}});
  }
  console(pytest_output("short", tests));
  EXPECT_THAT(failures_of(), ElementsAre("t[1],t[2],t[3],t[4],t[5],t[7]: needs 1 bytes", "t[6]: no order"));
}

TEST_F(Several, OneMessageFromTwoLinesIsTwoFailures) {
  console(pytest_output("short", {{"test_a", {k_bad_shapes}, "", 7}, {"test_b", {k_bad_shapes}, "", 30}}));
  EXPECT_THAT(failures_of(), ElementsAre("test_a: shapes differ", "test_b: shapes differ"));
}

TEST_F(Several, TheFalseMissingTileYieldsToTheKernelsOwnError) {
  for (const char* style : {"long", "short", "line", "native"}) {
    console(pytest_output(style, {{"test_a", {k_bad_shapes, k_no_tile}}}));
    EXPECT_THAT(failures_of(), ElementsAre("test_a: shapes differ")) << style;
  }
  const std::string echo =
      fmt::format("ERROR    root:_controller.py:421 Record function f failed: {}\n", k_bad_shapes);
  console(pytest_output("line", {{"test_a", {k_no_tile}, echo}, {"test_b", {"KeyError: 'k'"}}}));
  EXPECT_THAT(failures_of(), ElementsAre("test_a: shapes differ", "test_b: KeyError: 'k'"));
  console(pytest_output("short", {{"test_a", {k_no_tile}}}));
  EXPECT_EQ(failure_of(1).code, "F21004");
}

TEST_F(Several, TestsThatMetABrokenPyptoAreFallout) {
  console(pytest_output("short", {{"test_a", {k_bad_shapes}},
                                  {"test_b", {k_nested}, "", 20},
                                  {"test_c", {"KeyError: 'k'"}},
                                  {"test_d", {k_nested}, "", 30}}));
  EXPECT_THAT(failures_of(),
              ElementsAre("test_a: shapes differ", "test_c: KeyError: 'k'", "test_b,test_d: fallout"));
  console(pytest_output("short", {{"test_b", {k_nested}}}, 1));
  EXPECT_THAT(failures_of(), ElementsAre(HasSubstr("function nested")));
}

TEST_F(Several, APassErrorThatALaterKernelRepeatsIsNotThatKernels) {
  const std::string error =
      "ErrCode: F4FFFF! Enum: InternalError::PASS_INNER_ERROR. [ExpandFunction.Function]:odd tile";
  console(pytest_output(
      "short", {{"test_a", {"pypto.error.PyptoGeneralError: Failed to compile function 'a'.\n" + error}},
                {"test_b", {"pypto.pil.dispatcher.DispatchError: " + error}, "", 20}}));
  EXPECT_THAT(failures_of(), ElementsAre("test_a: odd tile", "test_b: fallout"));
  pass_fails("ExpandFunction", "odd tile");
  scratch.write(test::k_log, rejects_tile(log, 24));
  EXPECT_THAT(failures_of(), ElementsAre("test_a: odd tile", HasSubstr("test_b: kL0(24)")));
}

TEST_F(Several, AnErrorThatAPassingTestMayHaveExpectedIsNotGuessedAt) {
  pass_fails("ExpandFunction", "odd tile");
  console(pytest_output("short", {{"test_a", {"assert 1 == 2"}}}, 1));
  EXPECT_THAT(failures_of(), ElementsAre("test_a: AssertionError: assert 1 == 2"));
  pass_fails("OoOSchedule", "no room");
  console(pytest_output("short", {{"test_a", {k_pass_failed}}}, 1));
  EXPECT_THAT(failures_of(), ElementsAre("test_a: Run pass failed."));
  EXPECT_EQ(failure_of(1).pass, "");
}

TEST_F(Several, WithoutTracebacksTheLogStillTellsWhy) {
  pass_fails("OoOSchedule", "no room");
  const std::string cut = "pypto.frontend.parser.error.RenderedParserError: " + std::string(40, 'x');
  console(pytest_output("no", {{"test_a", {cut}}}));
  EXPECT_THAT(failures_of(), ElementsAre("test_a: no room"));
  console(pytest_output("no", {{"test_a", {cut}}, {"test_b", {cut}}}));
  EXPECT_THAT(failures_of(), ElementsAre(": no room", HasSubstr("test_a,test_b: FAILED")));
}

TEST_F(Several, ADeadChildOrWorkerIsACrashInItsTest) {
  scratch.write(test::k_log, log.starts("AutoCast"));  // Another test's.
  console(
      "Fatal Python error: Segmentation fault\n\nCurrent thread 0x7f02 (most recent call first):\n"
      "  File \"k.py\", line 9 in run\n  File \"t.py\", line 3 in test_a\nF.\n===== FAILURES =====\n"
      "_____ test_a _____\nt.py:1: running the test CRASHED with signal 11\n1 failed, 1 passed in 0.1s\n");
  const Failure forked = failure_of(1);
  EXPECT_EQ(forked.category, knowledge::Category::segfault);
  EXPECT_THAT(forked.tests, ElementsAre("test_a"));
  EXPECT_EQ(forked.traceback.back().place.str(), "k.py:9");
  EXPECT_EQ(forked.pass, "");
  console("===== FAILURES =====\n_____ t.py _____\nworker 'gw0' crashed while running 't.py::test_a'\n");
  EXPECT_EQ(failure_of(1).mode, FailureMode::crash);
  EXPECT_THAT(failure_of(1).tests, ElementsAre("test_a"));
}

TEST_F(Several, EachMemberOfAnExceptionGroupIsAFailure) {
  console(
      "  + Exception Group Traceback (most recent call last):\n  |   File \"k.py\", line 30, in <module>\n"
      "  | ExceptionGroup: both (2 sub-exceptions)\n  +-+---------------- 1 ----------------\n"
      "    | Traceback (most recent call last):\n    |   File \"k.py\", line 19, in main\n"
      "    | RuntimeError: Errcode: FC0000!\nshapes differ\n"  // As Python 3.11 prints it.
      "    +---------------- 2 ----------------\n    | ValueError: two\n    "
      "+------------------------------------\n");
  EXPECT_THAT(failures_of(), ElementsAre(": shapes differ", ": ValueError: two"));
  EXPECT_EQ(failure_of(1).traceback.back().place.line, 19);
}

TEST_F(Several, GoogleTestFailsAtItsExpectAndNotAtWhatPassingTestsLogged) {
  const std::string expected = test::LogText().pass_error("a.cpp:1", "[A.B]:expected").str();
  const std::string real = test::LogText().pass_error("b.cpp:2", "[A.B]:real").str();
  const std::string expect = "/src/tests/ut/passes/p.cpp:42: Failure\nValue of: ok\n  Actual: false\n";
  const std::string tests =
      gtest_output("P.Rejects", expected, true) + gtest_output("P.Sums", expect, false) +
      gtest_output("P.Runs", real + expect, false) +
      "[==========] 3 tests from 1 test suite ran. (9 ms total)\n[  PASSED  ] 1 test.\n"
      "[  FAILED  ] 2 tests, listed below:\n[  FAILED  ] P.Sums\n[  FAILED  ] P.Runs\n\n 2 FAILED TESTS\n";
  const std::string through_build_ci =
      tests + "gmake[3]: *** [CMakeFiles/utest.dir/build.make:9: utest] Error 1\n" +
      test::traceback("subprocess.CalledProcessError: Command '['cmake']' returned non-zero exit status 2.");
  for (const std::string& text : {tests, through_build_ci}) {
    console(text);
    EXPECT_THAT(failures_of(), ElementsAre("P.Sums: Value of: ok", "P.Runs: real"));
    EXPECT_EQ(failure_of(1).raised_at.brief(), "p.cpp:42");
    EXPECT_EQ(failure_of(1).component, knowledge::Component::pass);
    EXPECT_THAT(harmless, testing::Contains(testing::Field(&logs::Record::message, "expected")));
  }
}

TEST_F(Several, BuildCiRunsEachGoogleTestInAProcessOfItsOwn) {
  const auto shown = [](const std::string& out, const char* err) {
    return fmt::format("Idx:1/2\nCntr : 0\nCmd : utest\nRetCode : 1\nstdout :\n{}\nstderr :\n{}\n", out, err);
  };
  console(
      shown("[ RUN      ] P.Dies\n", "segment fault !!!\n") +
      shown(gtest_output("P.Sums", "p.cpp:42: Failure\nValue of: ok\n", false), "") +
      test::traceback("subprocess.CalledProcessError: Command '['cmake']' returned non-zero exit status 2."));
  EXPECT_THAT(failures_of(), ElementsAre("P.Dies: segment fault !!!", "P.Sums: Value of: ok"));
}

TEST_F(Several, ATestThatNeverEndedIsAFailureBesideTheOthers) {
  console(gtest_output("P.Sums", "p.cpp:42: Failure\nValue of: ok\n", false) + "[ RUN      ] P.Hangs\n");
  const std::vector<Failure> failures = test::must(try_to_classify(124)).failures;
  ASSERT_EQ(failures.size(), 2);
  EXPECT_EQ(failures[1].mode, FailureMode::hang);
  EXPECT_THAT(failures[1].tests, ElementsAre("P.Hangs"));
}

TEST_F(Several, ProgramsThatRanInTurnAreToldApartByPath) {
  const auto dies = [](const char* script, const char* exception) {
    return fmt::format("Traceback (most recent call last):\n  File \"{}\", line 2, in <module>\n{}\n", script,
                       exception);
  };
  pass_fails("ExpandFunction", "odd tile");
  pass_fails("OoOSchedule", "no room");
  const std::string ends = std::string("    func.EndFunction()\n") + k_pass_failed;
  console(dies("/v1/k.py", ends.c_str()) + dies("/v2/k.py", ends.c_str()));
  EXPECT_THAT(failures_of(), ElementsAre(": no room", ": odd tile"));
  console(dies("/v1/k.py", "KeyError: 1") + dies("/v1/k.py", "NameError: n"));
  EXPECT_THAT(failures_of(), ElementsAre(": NameError: n"));
}

TEST_F(Several, AKernelRunByAHandlerIsNotTheHandledError) {
  console(test::traceback("KeyError: 'cached'") + k_while_handling + test::traceback(k_bad_shapes));
  EXPECT_THAT(failures_of(), ElementsAre(": shapes differ"));
}

TEST_F(Several, KernelCompileErrorsAreToldApartByTheCompilersWords) {
  const auto failing_with = [&](int pid, const char* diagnostic) {
    console(
        fmt::format("/w/output_{0}/kernel_aicore/TENSOR_f_{0}_aiv.cpp:{0}:3: error: {1}\n", pid, diagnostic) +
        test::traceback(fmt::format("RuntimeError: ErrCode: F63001! kernel compilation failed, ret = 512, "
                                    "cmd: make -f Makefile_{}.compile",
                                    pid)));
    return failure_of(1);
  };
  const Failure first = failing_with(41, "use of undeclared identifier 'sym_4'");
  EXPECT_TRUE(is_same(first, failing_with(977, "use of undeclared identifier 'sym_4'")));
  EXPECT_FALSE(is_same(first, failing_with(41, "use of undeclared identifier 'valid_m'")));
  EXPECT_FALSE(is_same(first, failing_with(41, "no matching function for call to 'TAdd'")));
}

}  // namespace
}  // namespace ptodiag::triage
