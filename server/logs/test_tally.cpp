#include "logs/test_tally.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <utility>

namespace ptodiag::logs {
namespace {

/// Each runner's words for an outcome. Any other, such as "warnings", counts no test.
void count_outcome(std::string_view outcome, int count, TestTally& tally) {
  static constexpr std::pair<std::string_view, int TestTally::*> k_outcomes[] = {
      {"passed", &TestTally::passed},         {"PASSED", &TestTally::passed},
      {"failed", &TestTally::failed},         {"FAILED", &TestTally::failed},
      {"failures", &TestTally::failed},       {"error", &TestTally::errors},
      {"errors", &TestTally::errors},         {"skipped", &TestTally::skipped},
      {"SKIPPED", &TestTally::skipped},       {"DISABLED", &TestTally::skipped},
      {"xfailed", &TestTally::xfailed},       {"expected failures", &TestTally::xfailed},
      {"xpassed", &TestTally::xpassed},       {"unexpected successes", &TestTally::xpassed},
      {"deselected", &TestTally::deselected},
  };
  for (const auto& [word, field] : k_outcomes) {
    tally.*field += word == outcome ? count : 0;
  }
}

/// "==== 1 failed, 2 passed in 75.31s (0:01:15) ====", which has no bars with -q.
std::optional<TestTally> read_pytest_tally(std::string_view line) {
  static const Pattern summary(
      R"(\A(?:=+ )?(no tests ran|\d+ (?:passed|failed|errors?|skipped|x\w+ed|deselected|warnings?))"
      R"((?:, \d+ [a-z ]+)*) in [\d.]+(?:s| seconds)(?: \([^)]*\))?(?: =+)?\z)");
  static const Pattern part(R"((\d{1,7}) ([a-z ]+))");
  const auto match = contains(line, " in ") ? summary.search(line) : std::nullopt;
  if (!match) {
    return std::nullopt;
  }
  TestTally tally;
  for (const Match& outcome : part.search_all((*match)[1])) {
    count_outcome(outcome[2], outcome.integer(1), tally);
  }
  return tally;
}

/// "[  PASSED  ] 3 tests.", "[  FAILED  ] 1 test, listed below:" or "  YOU HAVE 2 DISABLED TESTS".
std::optional<TestTally> read_gtest_tally(std::string_view line) {
  static const Pattern outcome(R"(\A\[ +(PASSED|FAILED|SKIPPED) +\] (\d{1,7}) tests?[.,])");
  static const Pattern disabled(R"(\A *YOU HAVE (\d{1,7}) (DISABLED) TEST)");
  TestTally tally;
  if (const auto ran = line.starts_with("[  ") ? outcome.search(line) : std::nullopt) {
    count_outcome((*ran)[1], ran->integer(2), tally);
  } else if (const auto left = contains(line, "YOU HAVE ") ? disabled.search(line) : std::nullopt) {
    count_outcome((*left)[2], left->integer(1), tally);
  } else {
    return std::nullopt;
  }
  return tally;
}

}  // namespace

TestTally& TestTally::operator+=(const TestTally& other) {
  for (const auto field : {&TestTally::passed, &TestTally::failed, &TestTally::errors, &TestTally::skipped,
                           &TestTally::xfailed, &TestTally::xpassed, &TestTally::deselected}) {
    constexpr int k_most = 1'000'000'000;
    this->*field = std::min(this->*field + other.*field, k_most);
  }
  return *this;
}

/// "Ran 5 tests in 0.1s", and then "OK" or "FAILED (failures=1, skipped=2)".
std::optional<TestTally> TallyReader::read_unittest(std::string_view line) {
  static const Pattern ran(R"(\ARan (\d{1,7}) tests? in [\d.]+s\z)");
  static const Pattern verdict(R"(\A(?:OK|FAILED|NO TESTS RAN)(?: \((.{1,200})\))?\z)");
  static const Pattern part(R"(([a-z][a-z ]*)=(\d{1,7}))");
  if (const auto total = line.starts_with("Ran ") ? ran.search(line) : std::nullopt) {
    m_unittest_total = total->integer(1);
    return TestTally();
  }
  const auto match = m_unittest_total ? verdict.search(line) : std::nullopt;
  if (!match) {
    return std::nullopt;
  }
  TestTally tally{.passed = *std::exchange(m_unittest_total, std::nullopt)};
  for (const Match& outcome : part.search_all((*match)[1])) {
    count_outcome(outcome[1], outcome.integer(2), tally);
    tally.passed = std::max(tally.passed - outcome.integer(2), 0);  // Subtests can outnumber the tests.
  }
  return tally;
}

bool TallyReader::feed(std::string_view line) {
  line = trim_end(line);
  for (const auto& part : {read_pytest_tally(line), read_gtest_tally(line), read_unittest(line)}) {
    if (part) {
      m_tally = m_tally.value_or(TestTally()) += *part;
      return true;
    }
  }
  return false;
}

}  // namespace ptodiag::logs
