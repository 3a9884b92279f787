#include "logs/line_reader.hpp"

#include "support/strings.hpp"

#include <algorithm>
#include <cstring>

namespace ptodiag::logs {
namespace {

constexpr std::size_t k_buffer_bytes = std::size_t{256} << 10U;  // Stays in the L2 cache.
constexpr std::size_t k_look_behind = std::size_t{4} << 10U;
constexpr std::size_t k_npos = std::string_view::npos;

std::size_t start_of_line(std::string_view text, std::size_t at) {
  return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
}

}  // namespace

LineReader::LineReader(const Descriptor& file, std::uint64_t begin, std::uint64_t end)
    : m_file(file),
      m_base(begin),
      m_end(end),
      m_buffer(std::min<std::uint64_t>(k_buffer_bytes, end - begin), '\0') {}

bool LineReader::refill() {
  std::memmove(m_buffer.data(), m_buffer.data() + m_position, m_size - m_position);
  m_base += m_position;
  m_size -= std::exchange(m_position, 0);
  const std::uint64_t room = std::min<std::uint64_t>(m_buffer.size() - m_size, m_end - (m_base + m_size));
  const std::size_t added = read_at(m_file, m_base + m_size, m_buffer.data() + m_size, room);
  m_size += added;
  return added > 0;
}

void LineReader::consume(std::size_t bytes) {
  m_line += static_cast<int>(count_lines(unread().substr(0, bytes)));
  m_position += bytes;
}

std::optional<std::string_view> LineReader::peek() {
  for (bool has_more = true;; has_more = refill()) {
    // A crash or a copy-and-truncate rotation leaves runs of NUL, with the next line right after them.
    m_position += std::min(unread().find_first_not_of('\0'), unread().size());
    const std::string_view text = unread().substr(0, k_max_line_bytes);
    const std::size_t end = text.find('\n');
    if (end != k_npos || text.size() == k_max_line_bytes || !has_more) {
      return text.empty() ? std::nullopt : std::optional(text.substr(0, end));
    }
  }
}

void LineReader::advance() {
  do {
    if (const std::size_t end = unread().find('\n'); end != k_npos) {
      m_position += end + 1;
      ++m_line;
      return;
    }
    m_position = m_size;
  } while (refill());
}

bool LineReader::looks_double_spaced() {
  constexpr std::size_t k_sample_bytes = std::size_t{16} << 10U;
  peek();
  int lines = 0;
  bool is_after_text = false;
  for (std::string_view rest = unread().substr(0, k_sample_bytes); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    const bool is_text = !trim(line).empty();
    if (std::exchange(is_after_text, is_text) && is_text) {
      return false;
    }
    lines += is_text ? 1 : 0;
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
  return lines > 1;
}

void LineReader::go_back(std::uint64_t offset, int line) {
  if (offset < m_base) {
    m_base = offset;
    m_size = 0;
  }
  m_position = offset - m_base;
  m_line = line;
}

std::optional<std::uint64_t> LineReader::skip_to(const Needles& needles, bool (*is_start)(std::string_view)) {
  std::size_t hit = needles.find_in(unread());
  while (hit == k_npos) {
    // What is kept covers a needle that the buffer's end has cut, and the start of its record.
    consume(unread().size() - std::min(unread().size(), k_look_behind));
    if (!refill()) {
      consume(unread().size());
      return std::nullopt;
    }
    hit = needles.find_in(unread());
  }
  const std::string_view text = unread();
  const std::uint64_t hit_offset = offset() + hit;
  std::size_t start = start_of_line(text, hit);
  for (std::size_t at = start; hit - at <= k_look_behind; at = start_of_line(text, at - 1)) {
    if (is_start(text.substr(at, text.find('\n', at) - at))) {
      start = at;
      break;
    }
    if (at == 0) {
      break;
    }
  }
  consume(start);
  return hit_offset;
}

}  // namespace ptodiag::logs
