#pragma once

#include "support/files.hpp"
#include "support/needles.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ptodiag::logs {

/// Longer lines are cut here.
constexpr std::size_t k_max_line_bytes = std::size_t{64} << 10U;

/// Reads a file line by line through a small buffer. It never maps the file, so one that is being written,
/// truncated or rotated simply ends.
class LineReader {
public:
  /// Reads the bytes from `begin` up to `end`. The file must outlive the reader.
  explicit LineReader(const Descriptor& file, std::uint64_t begin = 0, std::uint64_t end = UINT64_MAX);

  /// The next line without its line feed, valid until the reader moves. Nothing at the end.
  std::optional<std::string_view> peek();
  void advance();

  /// Whether a blank line follows each of the next lines, as after some ways of pasting. Does not move.
  bool looks_double_spaced();

  /// Where the next line starts, and its number counted from `begin`.
  std::uint64_t offset() const { return m_base + m_position; }
  int line() const { return m_line; }

  /// To a line that was passed, by its offset and number.
  void go_back(std::uint64_t offset, int line);

  /// Skips to the next line that holds a needle, or to the nearest line shortly before it for which
  /// `is_start` holds. Returns the needle's offset, or nothing at the end.
  std::optional<std::uint64_t> skip_to(const Needles& needles, bool (*is_start)(std::string_view line));

private:
  std::string_view unread() const { return {m_buffer.data() + m_position, m_size - m_position}; }
  /// Moves what is unread to the front and reads more. False at the end.
  bool refill();
  void consume(std::size_t bytes);

  const Descriptor& m_file;
  std::uint64_t m_base;  ///< The offset of the buffer's first byte.
  std::uint64_t m_end;
  std::string m_buffer;
  std::size_t m_size = 0;
  std::size_t m_position = 0;
  int m_line = 1;
};

}  // namespace ptodiag::logs
