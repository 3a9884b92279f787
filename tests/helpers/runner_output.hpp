#pragma once

// The output of test runners, in their real layouts.

#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::test {

struct FailedTest {
  std::string name;                     ///< "test_a[64]", in test_ops.py.
  std::vector<std::string> exceptions;  ///< Each was raised while the one before it was being handled.
  std::string captured;                 ///< What it printed.
  int line = 7;                         ///< Of ops.py, where the first exception was raised.
};

/// A whole session. `style` is that of --tb: long, short, line, native or no.
std::string pytest_output(std::string_view style, const std::vector<FailedTest>& tests, int passed = 0);

/// One test of GoogleTest, with the line that says how it went.
std::string gtest_output(std::string_view name, std::string_view printed, bool has_passed);

}  // namespace ptodiag::test
