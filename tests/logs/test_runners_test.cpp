// Which test each error of a console falls in.

#include "helpers/log_lines.hpp"
#include "helpers/runner_output.hpp"
#include "helpers/scratch.hpp"
#include "logs/digest.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

namespace ptodiag::logs {
namespace {

using test::gtest_output;
using test::pytest_output;
using testing::ElementsAre;
using testing::HasSubstr;

class Runners : public testing::Test {
protected:
  Digest digest_of(std::string_view console) const {
    return test::must(digest(test::must(find_run(scratch.write("console.txt", console))), Context()));
  }

  /// Each error as "test part message".
  std::vector<std::string> errors_of(std::string_view console) const {
    std::vector<std::string> lines;
    for (const Incident& error : digest_of(console).errors) {
      const Record& record = error.record;
      lines.push_back(
          fmt::format("{} {} {}", record.test, name_of(record.test_part), first_line(record.message)));
    }
    return lines;
  }

  test::Scratch scratch;
};

TEST_F(Runners, EveryTracebackStyleOfPytestGivesTheSameErrors) {
  const std::vector<test::FailedTest> tests = {
      {"test_a[1 - 2]", {"KeyError: 'k'"}},
      {"test_b", {"TypeError: first", "ValueError: two\nlines"}, test::traceback("OSError: survived")}};
  for (const char* style : {"long", "short", "line", "native"}) {
    EXPECT_THAT(errors_of(pytest_output(style, tests)),
                ElementsAre("test_ops.py::test_a[1 - 2] report 'k'", "test_ops.py::test_b report first",
                            "test_ops.py::test_b report two", "test_ops.py::test_b output survived"))
        << style;
    const Digest found = digest_of(pytest_output(style, tests));
    EXPECT_EQ(found.errors[0].record.traceback.back().place, (Place{"ops.py", 7})) << style;
    EXPECT_TRUE(found.errors[2].record.is_chained) << style;
  }
}

TEST_F(Runners, WithoutTracebacksPytestsSummaryIsAllThereIs) {
  EXPECT_THAT(errors_of(pytest_output("no", {{"test_a", {"KeyError: 'k'"}},
                                             {"test_b", {"ValueError: " + std::string(90, 'x')}}})),
              ElementsAre("test_ops.py::test_a report 'k'", HasSubstr("test_ops.py::test_b verdict")));
  EXPECT_THAT(
      errors_of("t.py::C::test_a FAILED   [ 50%]\nt.py::test_b PASSED [100%]\n1 failed, 1 passed in 1s\n"),
      ElementsAre(HasSubstr("t.py::C::test_a verdict")));
  EXPECT_THAT(errors_of("F\n1 failed in 0.1s\n"), ElementsAre(HasSubstr(" verdict 1 failed")));
}

TEST_F(Runners, SetUpAndCollectionErrorsAreNamed) {
  EXPECT_THAT(
      errors_of("===== ERRORS =====\n_____ ERROR collecting test_c.py _____\ntest_c.py:1: in <module>\n"
                "    import nope\nE   ModuleNotFoundError: nope\n_ ERROR at setup of C.test_a[x::y] _\n"
                "E   OSError: no weights\n===== short test summary info =====\nERROR test_c.py\n"
                "ERROR t.py::C::test_a[x::y] - OSError: no weights\n2 errors in 0.1s\n"),
      ElementsAre("test_c.py report nope", "t.py::C::test_a[x::y] report no weights"));
}

TEST_F(Runners, ACrashedChildOrWorkerIsReportedInItsTest) {
  const Digest forked = digest_of(
      "t.py .Fatal Python error: Segmentation fault\n\nThread 0x7f01 (most recent call first):\n"
      "  File \"pool.py\", line 1 in wait\n\nCurrent thread 0x7f02 (most recent call first):\n"
      "  File \"k.py\", line 9 in run\n  File \"t.py\", line 3 in test_a\nF\n===== FAILURES =====\n"
      "_____ test_a _____\nt.py:1: running the test CRASHED with signal 11 (SIGSEGV)\n1 failed in 0.1s\n");
  ASSERT_EQ(forked.errors.size(), 2);
  ASSERT_EQ(forked.errors[0].record.traceback.size(), 2);
  EXPECT_EQ(forked.errors[0].record.traceback.back().function, "run");
  EXPECT_EQ(forked.errors[1].record.origin, Origin::crash);
  EXPECT_THAT(
      errors_of("===== FAILURES =====\n_____ t.py _____\nworker 'gw0' crashed while running 't.py::test_a'\n"
                "===== short test summary info =====\nFAILED t.py::test_a - worker 'gw0' cra...\n"),
      ElementsAre(HasSubstr("t.py::test_a report worker")));
}

TEST_F(Runners, UnittestsReportsAreItsTests) {
  const std::string heading =
      std::string(70, '=') + "\nERROR: test_a (t.C.test_a)\n" + std::string(70, '-') + "\n";
  EXPECT_THAT(
      errors_of(heading + test::traceback("ValueError: bad") + "\nRan 1 test in 0.1s\n\nFAILED (errors=1)\n"),
      ElementsAre("test_a (t.C.test_a) report bad"));
}

TEST_F(Runners, GoogleTestsErrorsAreFiledUnderTheTestThatWasRunning) {
  const std::string logged = test::LogText().pass_error("a.cpp:1", "[A.B]:bad").str();
  const std::string console =
      gtest_output("P.Rejects", logged, true) +
      gtest_output("P.Sums", logged + "ut/p.cpp:42: Failure\nValue of: ok\n  Actual: false\nExpected: true\n",
                   false) +
      "[ RUN      ] P.Dies\n";
  EXPECT_THAT(errors_of(console),
              ElementsAre("P.Rejects passed bad", "P.Sums output bad", "P.Sums report Value of: ok"));
  const Digest found = digest_of(console);
  EXPECT_EQ(found.errors[2].record.traceback.at(0).place, (Place{"ut/p.cpp", 42}));
  EXPECT_THAT(found.errors[2].record.message, HasSubstr("Expected: true"));
  EXPECT_EQ(found.unfinished_test, "P.Dies");
}

TEST_F(Runners, AProgramsOwnHeadingsAreNoTests) {
  EXPECT_THAT(errors_of("_____ step 1 _____\nERROR main.py - retrying\nERROR: load (cache)\ndone\n"),
              ElementsAre());
}

TEST_F(Runners, ManyFailedTestsAreKeptWholeUpToALimitThatIsStated) {
  std::vector<test::FailedTest> tests;
  for (int i = 0; i < 800; ++i) {
    tests.push_back({fmt::format("test_a[{}]", i), {"KeyError: 1", "ValueError: 2"}});
  }
  const Digest found = digest_of(pytest_output("short", tests));
  EXPECT_EQ(found.errors.size(), 1500);
  EXPECT_THAT(sentences(found.notes).en, HasSubstr("not read: 50."));
}

TEST_F(Runners, TheMembersOfAnExceptionGroupAreExceptions) {
  const Digest found = digest_of(
      "  + Exception Group Traceback (most recent call last):\n  |   File \"k.py\", line 30, in <module>\n"
      "  | ExceptionGroup: both (2 sub-exceptions)\n  +-+---------------- 1 ----------------\n"
      "    | Traceback (most recent call last):\n    |   File \"k.py\", line 19, in main\n"
      "    | TypeError: one\n    | and more\n    +---------------- 2 ----------------\n    | ValueError: "
      "two\n"
      "    +------------------------------------\n");
  ASSERT_EQ(found.errors.size(), 3);
  EXPECT_FALSE(found.errors[0].record.is_group_member);
  EXPECT_EQ(found.errors[1].record.message, "one\nand more");
  EXPECT_EQ(found.errors[1].record.traceback.at(0).place.line, 19);
  EXPECT_TRUE(found.errors[2].record.is_group_member);
  EXPECT_EQ(found.errors[2].record.message, "two");
}

TEST_F(Runners, ATracebackShowsWhoCaughtItAndWhatCameAfter) {
  const auto only = [&](const std::string& before, const char* function, const std::string& rest) {
    return digest_of(fmt::format("{}Traceback (most recent call last):\n  File \"k.py\", line 3, in {}\n{}",
                                 before, function, rest))
        .errors.at(0)
        .record;
  };
  EXPECT_EQ(only("", "<module>", "KeyError: 1\n").handler, Handler::interpreter);
  EXPECT_EQ(only("", "load", "KeyError: 1\n").handler, Handler::program);
  EXPECT_EQ(only("ERROR:root:no cache\n", "<module>", "KeyError: 1\n").handler, Handler::program);
  EXPECT_EQ(only("Exception ignored in: <x>\n", "__del__", "KeyError: 1\n").handler, Handler::nobody);
  EXPECT_EQ(only("", "f", "KeyError: 1\nstep 1\nstep 2\n").lines_after, 2);
  EXPECT_EQ(only("", "f", "RuntimeError: Errcode: F21004!\nno tile\nstep 1\n").loose_lines, 1);
}

}  // namespace
}  // namespace ptodiag::logs
