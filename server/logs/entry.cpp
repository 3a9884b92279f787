#include "logs/entry.hpp"

#include "logs/log_name.hpp"
#include "support/strings.hpp"

#include <iterator>

namespace ptodiag::logs {
namespace {

/// PyPTO logs a long message as records of this many bytes, cut anywhere.
constexpr std::size_t k_part_bytes = 880;

bool is_header(std::string_view raw) {
  if (header_level(raw)) {
    return true;
  }
  const std::string text = clean_line(raw).text;
  return header_level(text.substr(margin_of(text).size())).has_value();
}

}  // namespace

FileKind kind_of(const fs::path& file) {
  const auto name = LogName::of(file);
  return name && name->is_log() ? FileKind::log : FileKind::console;
}

const Line* EntryReader::peek() {
  if (const auto raw = m_ahead.empty() ? m_lines.peek() : std::nullopt) {
    m_ahead.push_back({clean_line(*raw), m_lines.line(), m_lines.offset()});
    m_gutter.remove_from(m_ahead.back().line.text);
    m_margin.remove_from(m_ahead.back().line.text);
    m_lines.advance();
    if (m_is_double_spaced && trim(m_lines.peek().value_or("")).empty()) {
      m_lines.advance();
    }
  }
  return m_ahead.empty() ? nullptr : &m_ahead.front().line;
}

void EntryReader::advance() {
  if (peek() != nullptr) {
    m_ahead.pop_front();
  }
}

const Line* EntryReader::peek_past(const std::function<bool(const Line&)>& is_foreign) {
  constexpr std::size_t k_max_passed_over = 4096;
  for (const Line* line = peek(); line != nullptr && m_passed_over.size() < k_max_passed_over;
       line = peek()) {
    if (!is_foreign(*line)) {
      return line;
    }
    // Of a logger's chatter there is no end, and no use for it among a console's errors.
    if (header_level(line->text).value_or(Level::error) > Level::info || contains(line->text, "[WARNING] ")) {
      m_passed_over.push_back(std::move(m_ahead.front()));
    }
    m_ahead.pop_front();
  }
  return nullptr;
}

void EntryReader::resume() {
  std::move(m_passed_over.rbegin(), m_passed_over.rend(), std::front_inserter(m_ahead));
  m_passed_over.clear();
}

void EntryReader::read_continuation(Entry& entry) {
  const auto continues = [&](const Line& line) {
    if (m_kind == FileKind::log) {
      return !header_level(line.text);
    }
    // The terse format writes to the console between a program's own lines, so only its errors run on.
    const bool may_run_on = entry.text.starts_with('[') || entry.level == Level::error;
    const bool is_unfinished = contains(first_line(entry.text), " FAILED: ") && !contains(entry.text, "\n");
    return may_run_on && !line.text.empty() && !opens_message(line.text) &&
           (is_unfinished || !looks_like_error(line.text));
  };
  for (const Line* line = peek(); line != nullptr && continues(*line); line = peek()) {
    if (entry.text.size() < k_max_entry_bytes) {
      entry.text.append("\n").append(line->text);
    }
    advance();
  }
}

bool EntryReader::join_next_part(Entry& entry) {
  const Line* line = entry.text.size() < k_max_entry_bytes ? peek() : nullptr;
  const bool lacks_code =
      line != nullptr && contains(first_line(entry.text), "ode: F") && !contains(line->text, "ode: F");
  if (line == nullptr || (entry.text.size() <= k_part_bytes && !lacks_code)) {
    return false;
  }
  Record first;
  Record next;
  const std::size_t missing =
      (k_part_bytes - read_header(entry.text, first).size() % k_part_bytes) % k_part_bytes;
  const std::string_view rest = read_header(line->text, next);
  if (next.origin != Origin::log || next.thread != first.thread || next.site != first.site) {
    return false;
  }
  // A part that ended with its own line feed is one byte short here.
  if (missing <= 1 && entry.text.size() > k_part_bytes) {
    entry.text.append(missing, '\n').append(rest);
  } else if (!lacks_code || !first.site.base_name().starts_with("error.") ||
             contains(rest, "Caught exception")) {
    return false;
  }
  // Else it is a piece of an assertion's backtrace, whose start grep or an editor took out.
  advance();
  return true;
}

std::optional<Entry> EntryReader::next() {
  if (peek() == nullptr) {
    return std::nullopt;
  }
  PlacedLine& first = m_ahead.front();
  Entry entry{.text = std::move(first.line.text),
              .rank = std::move(first.line.rank),
              .line = first.number,
              .offset = first.offset};
  entry.level = header_level(entry.text);
  advance();
  if (entry.level) {
    do {
      read_continuation(entry);
    } while (join_next_part(entry));
  }
  return entry;
}

std::optional<std::uint64_t> EntryReader::skip_to(const Needles& needles) {
  if (!m_ahead.empty()) {
    m_lines.go_back(offset(), line());
    m_ahead.clear();
  }
  return m_lines.skip_to(needles, is_header);
}

std::optional<Entry> EntryReader::next_with(const Needles& needles) {
  while (const auto hit = skip_to(needles)) {
    while (offset() <= *hit) {
      auto entry = next();
      if (!entry || needles.found_in(entry->text)) {
        return entry;
      }
    }
  }
  return std::nullopt;
}

}  // namespace ptodiag::logs
