#include "logs/entry.hpp"

#include "logs/log_name.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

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

bool looks_like_error(std::string_view line) {
  static const Pattern pattern(
      R"(\berror:|\[E(?:rror|RROR)\]|\*\*\* |retcode:|errorStr:|error code|\AE[A-Z0-9]\d{4}\b|Err[Cc]ode: F)"
      R"(|No such file or directory|command not found|Permission denied|: Failure\z|\[  FAILED  \])");
  return pattern.found_in(line);
}

bool opens_message(std::string_view line) {
  static const Pattern pattern(
      R"(\A(?:Traceback \(most|During handling of|The above exception|Caught exception:|\$ |make(?:\[\d+\])?: )"
      R"(|\[E(?:rror|RROR)\]|\[Compiler Monitor\]|[-=_]{5,} |(?:ERROR|INTERNAL BUG) \S+:\d+:\d+: |terminate called)"
      R"(|(?:segment fault|floating point exception) !!!|##\[))");
  return header_level(line) || pattern.found_in(line);
}

void EntryReader::remove_margin(std::string& text) {
  if (m_margin.empty() || (!text.starts_with(m_margin) && trim_end(text) != trim_end(m_margin))) {
    m_margin = margin_of(text);
  }
  text.erase(0, m_margin.size());
}

const Line* EntryReader::peek() {
  if (!m_next) {
    if (const auto raw = m_lines.peek()) {
      m_next = clean_line(*raw);
      remove_margin(m_next->text);
    }
  }
  return m_next ? &*m_next : nullptr;
}

void EntryReader::advance() {
  m_next.reset();
  m_lines.advance();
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
  const Line* line = entry.text.size() > k_part_bytes ? peek() : nullptr;
  if (line == nullptr || entry.text.size() >= k_max_entry_bytes) {
    return false;
  }
  Record first;
  Record next;
  const std::size_t missing =
      (k_part_bytes - read_header(entry.text, first).size() % k_part_bytes) % k_part_bytes;
  const std::string_view rest = read_header(line->text, next);
  // A part that ended with its own line feed is one byte short here.
  if (missing > 1 || next.origin != Origin::log || next.thread != first.thread || next.site != first.site) {
    return false;
  }
  entry.text.append(missing, '\n').append(rest);
  advance();
  return true;
}

std::optional<Entry> EntryReader::next() {
  if (peek() == nullptr) {
    return std::nullopt;
  }
  Entry entry{
      .text = std::move(m_next->text), .rank = std::move(m_next->rank), .line = line(), .offset = offset()};
  entry.level = header_level(entry.text);
  advance();
  if (entry.level) {
    do {
      read_continuation(entry);
    } while (join_next_part(entry));
  }
  return entry;
}

std::optional<Entry> EntryReader::next_with(const Needles& needles) {
  while (const auto hit = m_lines.skip_to(needles, is_header)) {
    m_next.reset();
    while (offset() <= *hit) {
      auto entry = next();
      if (!entry || needles.found_in(entry->text)) {
        return entry;
      }
    }
  }
  m_next.reset();
  return std::nullopt;
}

}  // namespace ptodiag::logs
