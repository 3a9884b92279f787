#include "logs/test_tally.hpp"

#include "helpers/log_lines.hpp"
#include "helpers/scratch.hpp"
#include "logs/digest.hpp"

namespace ptodiag::logs {
namespace {

std::optional<TestTally> tally_of(std::string_view console) {
  const test::Scratch scratch;
  return test::must(digest(test::must(find_run(scratch.write("console.txt", console))), Context())).tests;
}

TEST(TestTally, ReadsPytest) {
  EXPECT_EQ(
      tally_of("= 6 failed, 1 passed, 2 skipped, 7 deselected, 3 xfailed, 4 xpassed, 9 warnings, 5 errors"
               " in 75.04s (0:01:15) =\n"),
      (TestTally{
          .passed = 1, .failed = 6, .errors = 5, .skipped = 2, .xfailed = 3, .xpassed = 4, .deselected = 7}));
  EXPECT_EQ(tally_of("s\n\x1b[33m1 skipped\x1b[0m in 0.01s\n"), TestTally{.skipped = 1});
  EXPECT_EQ(tally_of("no tests ran in 0.01s\n"), TestTally());
}

TEST(TestTally, ReadsUnittest) {
  EXPECT_EQ(
      tally_of("Ran 9 tests in 0.1s\n\nFAILED (failures=1, errors=2, skipped=1, expected failures=1)\n"),
      (TestTally{.passed = 4, .failed = 1, .errors = 2, .skipped = 1, .xfailed = 1}));
  EXPECT_EQ(tally_of("Ran 1 test in 0.1s\n\nOK\nOK\n"), TestTally{.passed = 1});
}

TEST(TestTally, ReadsGoogleTest) {
  EXPECT_EQ(tally_of("[  FAILED  ] A.b (1 ms)\n[  PASSED  ] 3 tests.\n[  SKIPPED ] 1 test, listed below:\n"
                     "[  SKIPPED ] A.c\n[  FAILED  ] 1 test, listed below:\n[  FAILED  ] A.b\n\n"
                     " 1 FAILED TEST\n  YOU HAVE 2 DISABLED TESTS\n"),
            (TestTally{.passed = 3, .failed = 1, .skipped = 3}));
}

TEST(TestTally, AddsUpSessionsAlsoRightAfterAnError) {
  EXPECT_EQ(tally_of("2 passed in 1.0s\n" + test::traceback("KeyError: 1") + "1 failed, 1 passed in 0.2s\n"),
            (TestTally{.passed = 3, .failed = 1}));
}

TEST(TestTally, IsAbsentWithoutASummary) {
  EXPECT_EQ(tally_of("OK\n3 kernels compiled in 2.5s\n"), std::nullopt);
}

}  // namespace
}  // namespace ptodiag::logs
