#include "support/strings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

namespace ptodiag {
namespace {

constexpr std::string_view k_blanks = " \t\r\n";

/// A byte of a UTF-8 character other than its first.
bool is_continuation(char c) {
  return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
}

bool is_shell_safe(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || byte >= 0x80 || contains("%+,-./:=@_", {&c, 1});
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (c == b[j - 1] ? 0 : 1)});
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim_end(std::string_view text) {
  return text.substr(0, text.find_last_not_of(k_blanks) + 1);
}

std::string_view trim(std::string_view text) {
  return trim_end(text.substr(std::min(text.find_first_not_of(k_blanks), text.size())));
}

std::string_view first_line(std::string_view text) {
  return text.substr(0, text.find('\n'));
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  return lower;
}

std::string letters_of(std::string_view name) {
  return replace_all(to_lower(name), "_", "");
}

std::size_t common_ending(std::string_view a, std::string_view b) {
  return static_cast<std::size_t>(std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first -
                                  a.rbegin());
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string replaced;
  for (std::size_t at = 0; !from.empty() && (at = text.find(from)) != std::string_view::npos;) {
    replaced.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return replaced.append(text);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0; (at = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  if (lines.back().empty()) {
    lines.pop_back();
  }
  for (std::string_view& line : lines) {
    line.remove_suffix(line.ends_with('\r') ? 1 : 0);
  }
  return lines;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    joined.append(&part == parts.data() ? "" : separator).append(part);
  }
  return joined;
}

std::string shorten(std::string_view text, std::size_t max_bytes) {
  constexpr std::string_view k_ellipsis = "...";
  if (text.size() <= max_bytes) {
    return std::string(text);
  }
  std::size_t end = max_bytes - std::min(max_bytes, k_ellipsis.size());
  while (end > 0 && is_continuation(text[end])) {
    --end;
  }
  return std::string(text.substr(0, end)).append(k_ellipsis.substr(0, max_bytes));
}

std::string elide(std::string_view text, std::size_t max_bytes) {
  if (text.size() <= max_bytes) {
    return std::string(text);
  }
  std::size_t tail = text.size() - max_bytes / 3;
  while (tail < text.size() && is_continuation(text[tail])) {
    ++tail;
  }
  return shorten(text, max_bytes - max_bytes / 3).append(text.substr(tail));
}

std::string shell_line(const std::vector<std::string>& words) {
  std::vector<std::string> quoted;
  for (const std::string& word : words) {
    const bool is_safe = !word.empty() && std::ranges::all_of(word, is_shell_safe);
    quoted.push_back(is_safe ? word : "'" + replace_all(word, "'", "'\\''") + "'");
  }
  return join(quoted, " ");
}

std::vector<std::string> near_matches(std::string_view word, const std::vector<std::string>& candidates,
                                      std::size_t limit) {
  constexpr std::size_t k_longest_word = 100;
  const std::string wanted = to_lower(word.substr(0, k_longest_word));
  std::vector<std::pair<std::size_t, std::string>> ranked;
  for (const std::string& candidate : candidates) {
    const std::size_t distance = edit_distance(wanted, to_lower(candidate));
    if (distance <= std::max<std::size_t>(2, wanted.size() / 3)) {
      ranked.emplace_back(distance, candidate);
    }
  }
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), limit));
  std::vector<std::string> nearest(ranked.size());
  std::ranges::transform(ranked, nearest.begin(), [](const auto& entry) { return entry.second; });
  return nearest;
}

std::optional<double> parse_double(std::string_view text) {
  double value = 0;
  const char* const end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, value);
  return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(value) : std::nullopt;
}

std::string hex(std::uint64_t number) {
  return fmt::format("{:#x}", number);
}

std::optional<std::uint64_t> parse_hex(std::string_view text) {
  const bool has_prefix = text.starts_with("0x") || text.starts_with("0X");
  return parse_integer<std::uint64_t>(text.substr(has_prefix ? 2 : 0), 16);
}

}  // namespace ptodiag
