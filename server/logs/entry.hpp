#pragma once

#include "logs/gutter.hpp"
#include "logs/line.hpp"
#include "logs/line_reader.hpp"
#include "logs/margin.hpp"
#include "logs/record.hpp"

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace ptodiag::logs {

/// Entries are cut here; a backtrace of templates comes to some 20 KB.
constexpr std::size_t k_max_entry_bytes = std::size_t{128} << 10U;

/// The lines of one message, cleaned and joined but not yet taken apart.
struct Entry {
  std::string text;
  std::optional<Level> level;  ///< Set for a logger's record.
  std::string rank;
  int line = 0;
  std::uint64_t offset = 0;
};

/// Whether a file holds a logger's records alone, or whatever a program printed.
enum class FileKind { log, console };

FileKind kind_of(const fs::path& file);

/// Reads a file as entries. A logger's record comes with its continuation lines, and with the further records
/// that a long message was split into. Any other line is an entry of its own.
class EntryReader {
public:
  EntryReader(LineReader lines, FileKind kind)
      : m_lines(std::move(lines)), m_kind(kind), m_is_double_spaced(m_lines.looks_double_spaced()) {}

  std::optional<Entry> next();

  /// The next entry that contains a needle. Much faster than calling next() until one does.
  std::optional<Entry> next_with(const Needles& needles);

  /// The next line, for a caller that joins further lines to an entry. Null at the end.
  const Line* peek();
  void advance();

  /// Like peek(), but passes over the lines that `is_foreign`, up to a limit. resume() brings them back,
  /// but for debug and info records.
  const Line* peek_past(const std::function<bool(const Line&)>& is_foreign);
  void resume();

  int line() const { return m_ahead.empty() ? m_lines.line() : m_ahead.front().number; }
  std::uint64_t offset() const { return m_ahead.empty() ? m_lines.offset() : m_ahead.front().offset; }

private:
  struct PlacedLine {
    Line line;
    int number = 0;
    std::uint64_t offset = 0;
  };

  std::optional<std::uint64_t> skip_to(const Needles& needles);
  void read_continuation(Entry& entry);
  bool join_next_part(Entry& entry);

  LineReader m_lines;
  FileKind m_kind;
  bool m_is_double_spaced;
  GroupGutter m_gutter;
  Margin m_margin;
  std::deque<PlacedLine> m_ahead;  ///< Taken from `m_lines`, and still to be read.
  std::vector<PlacedLine> m_passed_over;
};

}  // namespace ptodiag::logs
