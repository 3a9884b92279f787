#pragma once

#include "logs/entry.hpp"
#include "logs/record.hpp"

#include <optional>
#include <set>
#include <vector>

namespace ptodiag::logs {

/// Recognises the errors among a console's own lines: Python tracebacks, pytest reports, the diagnostics of
/// PyPTO's parser, crashes, and the messages of compilers, make and the device runtime.
class ConsoleParser {
public:
  ConsoleParser(EntryReader& reader, fs::path file) : m_reader(reader), m_file(std::move(file)) {}

  /// Takes each line that is not a logger's, in order. When it opens an error, reads the rest of it.
  std::optional<Record> feed(Entry entry);

private:
  std::optional<Record> read_error(Entry entry);
  Record read_traceback(Entry entry);
  Record read_pytest_error(Entry entry);
  Record read_parser_diagnostic(Entry entry);
  Record read_crash(Entry entry);
  Record read_tool_error(Entry entry);
  void note_pytest_frame(std::string_view line);

  /// Joins the following lines to `entry` while `continues` holds.
  template <typename Predicate>
  void extend(Entry& entry, Predicate continues);
  Record exception(const Entry& entry, std::vector<PythonFrame> frames);

  EntryReader& m_reader;
  fs::path m_file;
  std::vector<PythonFrame> m_frames;      ///< Seen outside a traceback, for the next exception.
  std::string m_test;                     ///< The pytest test whose report is being read.
  std::set<std::string> m_chained_ranks;  ///< Their next exception was raised from their last.
};

}  // namespace ptodiag::logs
