#include "report/markup.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <cctype>

namespace ptodiag::report {
namespace {

bool is_word(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0;
}

bool is_markup(std::string_view text, std::size_t at) {
  const char before = at > 0 ? text[at - 1] : '\n';
  const char after = at + 1 < text.size() ? text[at + 1] : '\n';
  switch (text[at]) {
    case '_':
      return !is_word(before) || !is_word(after);
    case '<':
      return after != ' ' && !text.substr(at).starts_with("<= ");  // "<=a@b.c>" is a link.
    case '*':
      return before == '\n' || after != ' ';
    case '&':
      return is_word(after) || after == '#';
    case '(':
      return before == ']';
    case ':':
      return before == ']' && text.starts_with('[');
    case '#':
    case '>':
    case '-':
    case '+':
    case '=':
      return at == 0;
    default:
      return contains("\\`|~$", text.substr(at, 1));
  }
}

}  // namespace

std::string escape_markdown(std::string_view text) {
  static const Pattern line_break(R"(\s*\n\s*)");
  const std::string line = line_break.replace_all(trim(text), " ");
  std::string escaped;
  for (std::size_t at = 0; at < line.size(); ++at) {
    escaped.append(is_markup(line, at) ? 1 : 0, '\\').push_back(line[at]);
  }
  return escaped;
}

std::string fence_for(std::string_view content) {
  std::size_t longest = 2;
  std::size_t run = 0;
  for (const char c : content) {
    run = c == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  std::string fence(longest + 1, '`');
  return fence;
}

std::string escape_html(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (contains("&<>\"'", {&c, 1})) {
      escaped.append("&#").append(std::to_string(c)).append(";");
    } else {
      escaped.push_back(c);
    }
  }
  return escaped;
}

}  // namespace ptodiag::report
