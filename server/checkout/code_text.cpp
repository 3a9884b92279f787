#include "checkout/code_text.hpp"

#include "support/strings.hpp"

#include <algorithm>
#include <cctype>

namespace ptodiag::checkout {
namespace {

/// Just past the first `ending` from `from` that no backslash escapes. With `in_line`, a line end also ends
/// it.
std::size_t end_of(std::string_view text, std::size_t from, std::string_view ending, bool in_line) {
  for (std::size_t i = from; i < text.size(); ++i) {
    if (text[i] == '\\') {
      i += text.substr(i + 1).starts_with("\r\n") ? 2 : 1;
    } else if (in_line && text[i] == '\n') {
      return i;
    } else if (text[i] == ending.front() && text.substr(i).starts_with(ending)) {
      return i + ending.size();
    }
  }
  return text.size();
}

std::size_t past(std::string_view text, std::size_t from, std::string_view ending) {
  const std::size_t found = text.find(ending, from);
  return found == std::string_view::npos ? text.size() : found + ending.size();
}

/// The end of the comment, directive or literal that starts at `at`; `at` if none does.
std::size_t end_of_inert(std::string_view text, std::size_t at, bool is_python) {
  const std::string_view rest = text.substr(at);
  const char before = at > 0 ? text[at - 1] : '\n';
  if (rest.front() == '#' || (!is_python && rest.starts_with("//"))) {
    return end_of(text, at, "\n", true);
  }
  if (rest.front() == '/') {
    return !is_python && rest.starts_with("/*") ? past(text, at + 2, "*/") : at;
  }
  if (is_python && (rest.starts_with(R"(""")") || rest.starts_with("'''"))) {
    return end_of(text, at + 3, rest.substr(0, 3), false);
  }
  if (!is_python && before == 'R' && rest.front() == '"') {
    return past(text, at, ")" + std::string(rest.substr(1, rest.find('(') - 1)) + "\"");
  }
  const bool is_digit_separator = !is_python && rest.front() == '\'' && is_word(before);
  return is_digit_separator ? at : end_of(text, at + 1, rest.substr(0, 1), true);
}

}  // namespace

bool is_word(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

int bracket_step(char c) {
  return c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0;
}

std::string blank_inert(std::string_view text, bool is_python) {
  std::string code(text);
  for (std::size_t at = 0; (at = text.find_first_of("#/\"'", at)) != std::string_view::npos;) {
    const std::size_t end = end_of_inert(text, at, is_python);
    code.replace(at, end - at, end - at, ' ');
    if (end > at + 1 && (text[at] == '"' || text[at] == '\'')) {
      code[at] = code[end - 1] = '"';
    }
    at = std::max(end, at + 1);
  }
  return code;
}

std::string on_one_line(std::string_view text) {
  const std::string code = blank_inert(text);
  std::string line;
  bool is_quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    is_quoted = is_quoted != (code[i] == '"');
    if (is_quoted || std::isspace(static_cast<unsigned char>(code[i])) == 0) {
      line += text[i];
    } else if (!line.ends_with(' ')) {
      line += ' ';
    }
  }
  return std::string(trim(line));
}

std::size_t closing_bracket(std::string_view code, std::size_t open) {
  int depth = 0;
  for (std::size_t i = open; i < code.size(); ++i) {
    depth += bracket_step(code[i]);
    if (depth == 0) {
      return i;
    }
  }
  return code.size();
}

std::string_view first_argument(std::string_view code) {
  std::size_t end = 0;
  while (end < code.size() && code[end] != ',') {
    end = closing_bracket(code, end) + 1;
  }
  return code.substr(0, end);
}

}  // namespace ptodiag::checkout
