#pragma once

#include <charconv>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag {

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string_view trim(std::string_view text);
std::string_view trim_end(std::string_view text);
std::string_view first_line(std::string_view text);
std::string to_lower(std::string_view text);
/// In lower case and without underscores, so that "n_buffer_merge" and "NBufferMerge" are one name.
std::string letters_of(std::string_view name);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// The length of the longest text that both end with.
std::size_t common_ending(std::string_view a, std::string_view b);

/// Keeps empty parts.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Without line ends, LF or CRLF. A final line end starts no further line.
std::vector<std::string_view> split_lines(std::string_view text);

std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// At most `max_bytes`, cut between UTF-8 characters and ending in "..." when cut.
std::string shorten(std::string_view text, std::size_t max_bytes);

/// Like shorten(), but cuts out the middle: many messages end in what matters.
std::string elide(std::string_view text, std::size_t max_bytes);

/// The words as one line that a POSIX shell splits back into them.
std::string shell_line(const std::vector<std::string>& words);

/// The candidates within a few edits of `word`, ignoring case, nearest first.
std::vector<std::string> near_matches(std::string_view word, const std::vector<std::string>& candidates,
                                      std::size_t limit = 3);

/// Nothing unless the whole text is a number that fits.
template <std::integral T = int>
std::optional<T> parse_integer(std::string_view text, int base = 10) {
  T value{};
  const char* const end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, value, base);
  return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(value) : std::nullopt;
}

std::optional<double> parse_double(std::string_view text);

/// "0xd8"
std::string hex(std::uint64_t number);

/// Hex digits, with or without "0x".
std::optional<std::uint64_t> parse_hex(std::string_view text);

}  // namespace ptodiag
