#pragma once

#include "logs/line.hpp"
#include "logs/line_reader.hpp"
#include "logs/record.hpp"

#include <optional>
#include <string>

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
  EntryReader(LineReader lines, FileKind kind) : m_lines(std::move(lines)), m_kind(kind) {}

  std::optional<Entry> next();

  /// The next entry that contains a needle. Much faster than calling next() until one does.
  std::optional<Entry> next_with(const Needles& needles);

  /// The next line, for a caller that joins further lines to an entry. Null at the end.
  const Line* peek();
  void advance();

  int line() const { return m_lines.line(); }
  std::uint64_t offset() const { return m_lines.offset(); }

private:
  void remove_margin(std::string& text);
  void read_continuation(Entry& entry);
  bool join_next_part(Entry& entry);

  LineReader m_lines;
  FileKind m_kind;
  std::optional<Line> m_next;
  std::string m_margin;  ///< Of the quoted block that is being read.
};

/// Whether a console line looks like an error of a compiler, make, the shell or the device runtime.
bool looks_like_error(std::string_view line);

/// Whether a console line opens a message of its own, and so cannot continue the one before it.
bool opens_message(std::string_view line);

}  // namespace ptodiag::logs
