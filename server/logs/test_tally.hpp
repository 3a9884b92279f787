#pragma once

#include <optional>
#include <string_view>

namespace ptodiag::logs {

/// How many tests ended in each way, in pytest's words.
struct TestTally {
  int passed = 0;
  int failed = 0;
  int errors = 0;  ///< In collection, set-up or teardown; for unittest, any exception but a failed assertion.
  int skipped = 0;  ///< With GoogleTest's disabled tests.
  int xfailed = 0;
  int xpassed = 0;
  int deselected = 0;

  bool has_failures() const { return failed + errors > 0; }

  TestTally& operator+=(const TestTally& other);
  bool operator==(const TestTally&) const = default;
};

/// Adds up the closing summaries of pytest, unittest and GoogleTest. A console may hold several.
class TallyReader {
public:
  /// Takes each line of a console in order, and returns whether it is part of a summary.
  bool feed(std::string_view line);

  /// Nothing when no summary was seen.
  const std::optional<TestTally>& tally() const { return m_tally; }

private:
  std::optional<TestTally> read_unittest(std::string_view line);

  std::optional<TestTally> m_tally;
  std::optional<int> m_unittest_total;  ///< From "Ran 5 tests in 0.1s", until the verdict that follows it.
};

}  // namespace ptodiag::logs
