#include "logs/margin.hpp"

#include "logs/line.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <optional>
#include <utility>

namespace ptodiag::logs {
namespace {

std::size_t number_length(std::string_view text) {
  return std::min(text.find_first_not_of("0123456789"), text.size());
}

/// How much of `line` is `margin`, with any numbers in place of its own. A line with nothing after its margin
/// has often lost the last spaces.
std::optional<std::size_t> length_in(std::string_view line, std::string_view margin) {
  std::string_view rest = line;
  while (!margin.empty() && !rest.empty()) {
    const bool are_numbers = number_length(margin) > 0 && number_length(rest) > 0;
    if (!are_numbers && margin.front() != rest.front()) {
      return std::nullopt;
    }
    margin.remove_prefix(are_numbers ? number_length(margin) : 1);
    rest.remove_prefix(are_numbers ? number_length(rest) : 1);
  }
  return line.empty() || trim(margin).empty() ? std::optional(line.size() - rest.size()) : std::nullopt;
}

/// Of blanks, or of pytest's "E   " before anything but an exception, which is pytest's own to print.
std::size_t indent_of(std::string_view line) {
  static const Pattern own(R"(\AE +(?:assert |[\w.]*[A-Z]\w*(?:: |:?\z)))");
  const bool is_marked = line.starts_with("E  ") && !own.found_in(line);
  return std::min(line.find_first_not_of(" \t", is_marked ? 1 : 0), line.size());
}

}  // namespace

void Margin::remove_from(std::string& line) {
  const bool starts_paragraph = std::exchange(m_is_after_blank, trim(line).empty());
  std::optional<std::size_t> length = length_in(line, m_text);
  if (!length) {
    // A label stands on the first line alone, as torchrun's "  traceback : " does.
    m_text.resize(std::min(m_text.find_first_not_of(" \t"), m_text.size()));
    length = length_in(line, m_text);
  }
  if (length && !m_text.empty()) {
    line.erase(0, *length);
    return;
  }
  m_text = margin_of(line);
  if (m_text.empty() && starts_paragraph) {
    const std::size_t indent = indent_of(line);
    const std::string_view rest = std::string_view(line).substr(indent);
    if (!rest.empty() && (!m_has_seen_text || opens_message(rest))) {
      m_text = line.substr(0, indent);
    }
  }
  m_has_seen_text = m_has_seen_text || !m_is_after_blank;
  line.erase(0, m_text.size());
}

std::string_view margin_of(std::string_view line) {
  constexpr std::size_t k_reach = 200;
  static const Pattern opening(
      R"(Traceback \(most recent call last\)|\[[A-Z ]{4,7}\] \w+\(\d|\d{4}-\d\d-\d\d [\d:.]{12} [DIWEF] \|)"
      R"(|Caught exception: '|segment fault !!!|ERROR \S+\.py:\d+:\d+: |=+ test session starts)");
  // An error may quote a log or a traceback.
  static const Pattern message(R"(\w(?:Error|Exception)\b|Err[Cc]ode: F|error:|FAILED)");
  const auto match = header_level(line) ? std::nullopt : opening.search(line.substr(0, k_reach));
  const std::string_view before =
      line.substr(0, match ? static_cast<std::size_t>((*match)[0].data() - line.data()) : 0);
  const bool is_margin =
      !before.empty() && contains(" \t:|]>", before.substr(before.size() - 1)) && !message.found_in(before);
  return is_margin ? before : std::string_view();
}

}  // namespace ptodiag::logs
