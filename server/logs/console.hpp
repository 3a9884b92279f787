#pragma once

#include "logs/entry.hpp"
#include "logs/record.hpp"

#include <optional>
#include <set>
#include <vector>

namespace ptodiag::logs {

/// Recognises the errors among a console's own lines: Python tracebacks, tests' reports, the diagnostics of
/// PyPTO's parser, crashes, and the messages of compilers, make and the device runtime.
class ConsoleParser {
public:
  ConsoleParser(EntryReader& reader, fs::path file) : m_reader(reader), m_file(std::move(file)) {}

  /// Takes each line that is not a logger's, in order. When it opens an error, reads the rest of it.
  std::optional<Record> feed(Entry entry);

  /// How many lines so far were the program's ordinary output.
  int output_lines() const { return m_output_lines; }

private:
  std::optional<Record> read_error(Entry entry);
  Record read_traceback(Entry entry);
  Record read_pytest_error(Entry entry);
  Record read_parser_diagnostic(Entry entry);
  Record read_echo(Entry entry);
  Record read_crash(Entry entry);
  Record read_fatal_python_error(Entry entry);
  Record read_gtest_failure(Entry entry);
  Record read_tool_error(Entry entry);
  void note_pytest_frame(std::string_view line);
  void extend_message(Entry& entry);

  /// Joins the following lines to `entry` while `continues` holds.
  template <typename Predicate>
  void extend(Entry& entry, Predicate continues);
  Record exception(const Entry& entry, std::vector<PythonFrame> frames);

  EntryReader& m_reader;
  fs::path m_file;
  std::vector<PythonFrame> m_frames;  ///< Seen outside a traceback, for the next exception.
  std::string m_last_code;            ///< The last source line that pytest listed.
  std::string m_previous_line;        ///< Empty unless it was ordinary output.
  int m_output_lines = 0;
  bool m_expects_group_member = false;
  std::set<std::string> m_chained_ranks;  ///< Their next exception was raised from their last.
};

/// "KeyError: 'k'" or "assert 1 == 2", as a runner quotes it without its traceback.
std::optional<Record> read_lone_exception(Entry entry, const fs::path& file);

}  // namespace ptodiag::logs
