#include "search/seen.hpp"
#include "triage/signature.hpp"

#include <gtest/gtest.h>

namespace ptodiag::search {
namespace {

Seen with_tests(Seen seen, const logs::TestTally& tests) {
  seen.tests = tests;
  return seen;
}

Trial ruled(const Seen& before, const Seen& after) {
  return judge(before, after).trial;
}

TEST(Oracle, TellsPassingFromTheSameFailureAndAnother) {
  const Seen before = seen_with({failure_of("too large"), failure_of("no such op")});
  EXPECT_EQ(ruled(before, seen_with({})), Trial::passes);
  EXPECT_EQ(ruled(before, seen_with({failure_of("new"), failure_of("too large")})), Trial::same);
  EXPECT_EQ(ruled(before, seen_with({failure_of("no such op")})), Trial::different);
}

TEST(Oracle, ARunThatWasStoppedOrMissedItsOverlayProvesNothing) {
  const Seen before = seen_with({failure_of("too large")});
  Seen after = seen_with({});
  after.doubt = "unread";
  EXPECT_EQ(ruled(before, after), Trial::invalid);
  after = seen_with({failure_of("killed")});
  after.was_stopped = true;
  EXPECT_EQ(ruled(before, after), Trial::invalid);
}

TEST(Oracle, EveryTestMustPassThatHadRun) {
  const Seen before =
      with_tests(seen_with({failure_of("too large")}), {.passed = 2, .failed = 1, .skipped = 1});
  const auto after = [&](const logs::TestTally& tests) {
    return ruled(before, with_tests(seen_with({}), tests));
  };
  EXPECT_EQ(after({.passed = 3, .skipped = 1}), Trial::passes);
  EXPECT_EQ(after({.passed = 2, .skipped = 2}), Trial::invalid);
  EXPECT_EQ(after({.passed = 3, .skipped = 1, .xfailed = 1}), Trial::invalid);
  EXPECT_EQ(after({.passed = 2, .skipped = 1}), Trial::invalid);
  EXPECT_EQ(ruled(before, seen_with({})), Trial::invalid);
}

TEST(Oracle, AfterAnEarlyStopSkipsAreFineOnceTheFailedCallIsSeenToPass) {
  const Seen before =
      with_tests(seen_with({failure_of("too large", {"test_a"})}, {{"add", "t.py::test_a"}}), {.failed = 1});
  const auto after = [&](const std::string& test) {
    return ruled(before, with_tests(seen_with({}, {{"add", test, true}}), {.passed = 4, .skipped = 1}));
  };
  EXPECT_EQ(after("t.py::test_a"), Trial::passes);
  EXPECT_EQ(after("t.py::test_b"), Trial::invalid);
}

TEST(Oracle, ACaughtErrorIsTheSameFailure) {
  Seen logged = seen_with({});
  logged.errors = {triage::signature_of("too large")};
  EXPECT_EQ(ruled(seen_with({failure_of("too large")}), logged), Trial::same);
  EXPECT_EQ(ruled(seen_with({failure_of("too large")}, {{"add"}}), seen_with({}, {{"add"}})), Trial::same);
}

TEST(Oracle, TheCallThatFailedMustBeMadeAgain) {
  const Seen before = seen_with({failure_of("too large")}, {{"add", "", true}, {"add"}});
  EXPECT_EQ(ruled(before, seen_with({}, {{"add", "", true}})), Trial::invalid);
  EXPECT_EQ(ruled(before, seen_with({}, {{"add", "", true}, {"add", "", true}})), Trial::passes);
  EXPECT_EQ(ruled(seen_with({failure_of("too large")}, {{"add"}}), seen_with({}, {{"renamed", "", true}})),
            Trial::passes);
}

}  // namespace
}  // namespace ptodiag::search
