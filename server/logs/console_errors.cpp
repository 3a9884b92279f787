#include "logs/console_errors.hpp"

#include "logs/console.hpp"
#include "logs/message.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace ptodiag::logs {
namespace {

using Kind = RunnerLine::Kind;

/// A test is kept whole or not at all, since the end of an exception chain alone would mislead.
constexpr std::size_t k_max_test_errors = 1500;

}  // namespace

bool ConsoleErrors::follow(const Entry& line) {
  const std::string_view text = trim_end(line.text);
  if (m_summaries.feed(text)) {
    const int failed_before = m_progress.tally ? m_progress.tally->failed + m_progress.tally->errors : 0;
    m_progress.tally = m_summaries.tally();
    m_progress.last_summary = {m_file.string(), line.line};
    end_session();
    // With --tb=no -rN, this is the only line that tells of a failure.
    if (m_kept == 0 && m_progress.tally->failed + m_progress.tally->errors > failed_before) {
      open("", line, true);
      end_session();
    }
    return true;
  }
  const auto runner = read_runner_line(text);
  if (!runner) {
    return false;
  }
  follow_pytest(*runner, line);
  follow_gtest(*runner, line);
  // Headings and places may be anybody's, and a test's own output may follow its name.
  return runner->kind != Kind::heading && runner->kind != Kind::running &&
         (runner->kind != Kind::one_line || m_part == Part::failures);
}

void ConsoleErrors::follow_pytest(const RunnerLine& runner, const Entry& line) {
  switch (runner.kind) {
    case Kind::failures:
      begin(Part::failures);
      break;
    case Kind::passes:
      begin(Part::passes);
      break;
    case Kind::summary:
      begin(Part::summary);
      break;
    case Kind::heading:
      m_heading = runner.test;
      if (m_part == Part::failures || m_part == Part::passes || (m_section && !m_section->is_running)) {
        open(runner.test, line, true);
      }
      break;
    case Kind::unittest_heading:
      open(runner.test, line, true);
      break;
    case Kind::captured:
      if (m_section) {
        m_section->is_report = false;
      }
      break;
    case Kind::one_line:
      if (m_part == Part::failures && (!m_section || m_section->test.empty())) {
        if (!m_section) {  // Before pytest 8, this line is the whole report.
          add(verdict(line, runner.message));
        }
        close(true);
      }
      break;
    case Kind::running:
    case Kind::went_well:
      m_progress.unfinished_test = m_section ? "" : runner.test;
      break;
    case Kind::failed:
    case Kind::failed_file:
      m_progress.unfinished_test.clear();
      if (m_node_lines.size() < 2 * k_max_test_errors &&
          (runner.kind == Kind::failed || m_part == Part::summary)) {
        m_node_lines.emplace_back(runner, line);
      }
      break;
    default:
      break;
  }
}

void ConsoleErrors::follow_gtest(const RunnerLine& runner, const Entry& line) {
  if (runner.kind == Kind::gtest_run) {
    open(runner.test, line, false);
    m_section->is_running = true;
  } else if (m_section && (runner.kind == Kind::gtest_ok || runner.kind == Kind::gtest_failed)) {
    m_section->test = m_section->test.empty() ? runner.test : m_section->test;
    close(runner.kind == Kind::gtest_failed);
  }
}

void ConsoleErrors::begin(Part part) {
  close(m_part != Part::passes);
  m_part = part;
  m_progress.unfinished_test.clear();
}

void ConsoleErrors::open(std::string test, const Entry& line, bool is_report) {
  close(m_part != Part::passes);
  m_section.emplace(Section{.test = std::move(test), .first_line = line, .is_report = is_report});
}

void ConsoleErrors::close(bool has_failed) {
  if (!m_section) {
    return;
  }
  Section section = *std::exchange(m_section, std::nullopt);
  std::vector<Record> errors = drain(section.errors);
  if (has_failed && !section.has_report) {
    errors.push_back(verdict(section.first_line, ""));
  }
  for (Record& error : errors) {
    error.test = section.test;
    error.test_line = section.first_line.line;
    error.test_part = error.test_part == TestPart::none ? TestPart::output : error.test_part;
  }
  if (!has_failed) {
    for (Record& error : errors) {
      error.test_part = TestPart::passed;
      m_outside.printed.add(std::move(error));
    }
  } else if (m_kept >= k_max_test_errors) {
    ++m_progress.unread_tests;
  } else {
    m_kept += errors.size();
    m_session.push_back({.name = section.test, .errors = std::move(errors)});
  }
}

void ConsoleErrors::add(Record printed) {
  ++m_total;
  if (!m_section && (printed.test_part != TestPart::none || m_part == Part::failures)) {
    // With --tb=line no test has a heading.
    open(m_part == Part::failures ? "" : std::exchange(m_heading, ""), {.line = printed.found_at.line}, true);
  }
  if (!m_section) {
    m_outside.printed.add(std::move(printed));
    return;
  }
  if (m_section->is_report && printed.test_part == TestPart::none && printed.origin != Origin::console) {
    printed.test_part = TestPart::report;
  }
  // xdist's heading has only the file.
  static const Pattern crashed(R"(crashed while running '(.+)')");
  if (const auto match = printed.origin == Origin::crash ? crashed.search(printed.text) : std::nullopt) {
    m_section->test = heading_of((*match)[1]);
  }
  m_section->has_report = m_section->has_report || printed.test_part != TestPart::none;
  m_section->errors.printed.add(std::move(printed));
}

void ConsoleErrors::add(Entry logged) {
  ++m_total;
  (m_section ? m_section->errors : m_outside).logged.add(std::move(logged));
}

/// The summary lists the tests in the order of their reports, and has their files.
void ConsoleErrors::name_failed_test(const RunnerLine& runner, const Entry& line) {
  const std::string heading = heading_of(runner.test);
  const auto first_called = [&](std::string_view name) {
    return std::ranges::find_if(
        m_session, [&](const FailedTest& test) { return !test.has_node_id && test.name == name; });
  };
  if (std::ranges::find(m_session, runner.test, &FailedTest::name) != m_session.end() &&
      heading != runner.test) {
    return;
  }
  auto test = first_called(heading);
  test = test == m_session.end() ? first_called("") : test;
  if (test != m_session.end()) {
    test->name = runner.test;
    test->has_node_id = true;
  } else if (m_kept < k_max_test_errors) {
    ++m_kept;
    m_session.push_back({runner.test, true, {verdict(line, runner.message)}});
  }
}

void ConsoleErrors::end_session() {
  begin(Part::none);
  // -v names a test before the summary does, but without its message.
  std::ranges::stable_partition(m_node_lines, [](const auto& node) { return !node.first.message.empty(); });
  for (const auto& [runner, line] : std::exchange(m_node_lines, {})) {
    name_failed_test(runner, line);
  }
  for (FailedTest& test : std::exchange(m_session, {})) {
    for (Record& error : test.errors) {
      error.test = test.name;
      m_of_failed_tests.push_back(std::move(error));
    }
  }
}

/// The exception that a runner's one line quotes. Failing that, as when pytest cut it short, the line itself.
Record ConsoleErrors::verdict(const Entry& line, std::string_view message) const {
  Entry quoted = line;
  quoted.text = message;
  const auto exception = message.ends_with("...") ? std::nullopt : read_lone_exception(quoted, m_file);
  Record record = exception.value_or(to_record(line, m_file));
  record.level = Level::error;
  record.test_part = exception ? TestPart::report : TestPart::verdict;
  record.test_line = line.line;
  return record;
}

std::vector<Record> ConsoleErrors::drain(Sample& sample) const {
  std::vector<Record> errors;
  sample.logged.drain_into(errors, [&](const Entry& entry) { return logged_error(entry, m_file); });
  sample.printed.drain_into(errors, std::identity());
  return errors;
}

std::vector<Record> ConsoleErrors::finish() {
  std::vector<Record> errors;
  std::string unfinished = m_progress.unfinished_test;
  if (m_section && m_section->is_running && !m_section->has_report) {
    // Whatever stopped this test stopped the program, and is read as any program's ending is.
    unfinished = m_section->test;
    errors = drain(m_section->errors);
    m_section.reset();
  }
  end_session();
  m_progress.unfinished_test = std::move(unfinished);
  std::ranges::move(drain(m_outside), std::back_inserter(errors));
  std::ranges::move(m_of_failed_tests, std::back_inserter(errors));
  return errors;
}

}  // namespace ptodiag::logs
