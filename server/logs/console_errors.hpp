#pragma once

#include "logs/entry.hpp"
#include "logs/runner_line.hpp"
#include "logs/sampler.hpp"
#include "logs/test_tally.hpp"

#include <optional>
#include <string>
#include <vector>

namespace ptodiag::logs {

/// What the test runners in a run's consoles said, apart from errors.
struct TestProgress {
  std::optional<TestTally> tally;
  Place last_summary;
  std::string unfinished_test;  ///< It had begun when the console ended.
  int unread_tests = 0;         ///< Failed ones, past the limit of what is kept.
};

/// Collects a console's errors, and files each under the test in whose part of the output it stands.
class ConsoleErrors {
public:
  explicit ConsoleErrors(fs::path file) : m_file(std::move(file)) {}

  /// Takes each line that is not a logger's, in order. True when the line is a runner's, and holds no more.
  bool follow(const Entry& line);

  void add(Record printed);
  void add(Entry logged);

  /// The errors in no order. Every failed test has a report or a verdict among them.
  std::vector<Record> finish();

  std::size_t total() const { return m_total; }
  const TestProgress& progress() const { return m_progress; }

private:
  enum class Part { none, failures, passes, summary };

  struct Sample {
    Sampler<Entry> logged;
    Sampler<Record> printed;
  };

  /// The lines that are about one test.
  struct Section {
    std::string test;
    Entry first_line;
    bool is_report = false;   ///< What comes now is the runner's, and not what the test printed.
    bool is_running = false;  ///< GoogleTest has begun it, and not yet said how it went.
    bool has_report = false;
    Sample errors;
  };

  struct FailedTest {
    std::string name;
    bool has_node_id = false;
    std::vector<Record> errors;
  };

  void follow_pytest(const RunnerLine& runner, const Entry& line);
  void follow_gtest(const RunnerLine& runner, const Entry& line);
  void begin(Part part);
  void open(std::string test, const Entry& line, bool is_report);
  void close(bool has_failed);
  void name_failed_test(const RunnerLine& runner, const Entry& line);
  void end_session();
  std::vector<Record> drain(Sample& sample) const;
  Record verdict(const Entry& line, std::string_view message) const;

  fs::path m_file;
  TallyReader m_summaries;
  TestProgress m_progress;
  Part m_part = Part::none;
  std::string m_heading;  ///< The last, for a paste that lacks the line above it.
  std::optional<Section> m_section;
  std::vector<FailedTest> m_session;                       ///< The failed tests since the last summary.
  std::vector<std::pair<RunnerLine, Entry>> m_node_lines;  ///< The lines that name them.
  Sample m_outside;                                        ///< Of no test, or of one that passed.
  std::vector<Record> m_of_failed_tests;
  std::size_t m_kept = 0;
  std::size_t m_total = 0;
};

}  // namespace ptodiag::logs
