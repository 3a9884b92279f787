#pragma once

#include "helpers/log_lines.hpp"
#include "helpers/scratch.hpp"
#include "support/strings.hpp"
#include "triage/triage.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace ptodiag::triage {

/// Triages the files that a test has written into `scratch`.
class Classify : public testing::Test {
protected:
  Result<Triage> try_to_classify(std::optional<int> exit_code = std::nullopt) {
    run::Capture capture{
        .files = test::must(logs::find_run(scratch.path())), .exit_code = exit_code, .command = command};
    capture.log = test::must(logs::digest(capture.files, Context()));
    return triage(run::Run(capture), test::must(knowledge::RuleBook::load()), nullptr, Context());
  }

  Failure failure_of(std::optional<int> exit_code = std::nullopt) {
    const Triage triaged = test::must(try_to_classify(exit_code));
    EXPECT_EQ(triaged.verdict, Verdict::failed);
    harmless = triaged.harmless;
    return triaged.first();
  }

  static test::LogText& rejects_tile(test::LogText& log, int size) {
    return log.assertion(
        fmt::format(
            "F0000C! Enum: ExternalError::INVALID_TILE\nkL0({}) and nL0(64) must be aligned to 16 elements",
            size),
        "Check, file cube.cpp, line 360");
  }

  /// Each failure as "tests: message", with "fallout" for the latter.
  std::vector<std::string> failures_of(std::optional<int> exit_code = 1) {
    std::vector<std::string> lines;
    for (const Failure& failure : test::must(try_to_classify(exit_code)).failures) {
      lines.push_back(replace_all(join(failure.tests, ","), "test_ops.py::", "") + ": " +
                      std::string(failure.is_fallout ? "fallout" : first_line(failure.message)));
    }
    return lines;
  }

  Verdict verdict_of(std::optional<int> exit_code) { return test::must(try_to_classify(exit_code)).verdict; }

  test::Scratch scratch;
  process::Command command;
  test::LogText log;
  std::vector<logs::Record> harmless;  ///< Of the last failure_of().
};

}  // namespace ptodiag::triage
