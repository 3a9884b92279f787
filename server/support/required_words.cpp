#include "support/required_words.hpp"

#include "support/strings.hpp"

#include <algorithm>
#include <cctype>

namespace ptodiag {
namespace {

/// Flags, quoting, named classes and escapes longer than one letter are beyond this reader.
bool has_rare_syntax(std::string_view expression) {
  for (std::size_t i = 0; i + 1 < expression.size(); ++i) {
    const std::string_view rest = expression.substr(i);
    if ((rest[0] == '\\' && contains("xpPQ01234567", rest.substr(1, 1))) || rest.starts_with("[:") ||
        (rest.starts_with("(?") && !rest.starts_with("(?:") && !rest.starts_with("(?P"))) {
      return true;
    }
  }
  return false;
}

/// The length of the escape, class, group or single byte that `text` starts with.
std::size_t element_length(std::string_view text) {
  if (text.front() != '[' && text.front() != '(') {
    return std::min<std::size_t>(text.front() == '\\' ? 2 : 1, text.size());
  }
  const bool is_class = text.front() == '[';
  std::size_t at = text.starts_with("[^]") ? 3 : (text.starts_with("[]") ? 2 : 1);
  while (at < text.size() && text[at] != (is_class ? ']' : ')')) {
    at += is_class && text[at] != '\\' ? 1 : element_length(text.substr(at));
  }
  return std::min(at + 1, text.size());
}

/// Whether the element stands for its own last byte.
bool is_plain(std::string_view element) {
  const auto last = static_cast<unsigned char>(element.back());
  return last < 0x80 && (element.front() == '\\' ? std::ispunct(last) != 0
                                                 : element.size() == 1 && !contains(".^$*+?{}|", element));
}

}  // namespace

std::vector<std::string> required_words(std::string_view expression) {
  std::vector<std::string> words(1);
  std::string run;
  for (std::string_view rest = has_rare_syntax(expression) ? "" : expression; !rest.empty();) {
    const std::string_view element = rest.substr(0, element_length(rest));
    rest.remove_prefix(element.size());
    const bool may_be_absent = !rest.empty() && contains("*+?{", rest.substr(0, 1));
    if (is_plain(element) && !may_be_absent) {
      run += element.back();
      words.back() = run.size() > words.back().size() ? run : words.back();
      continue;
    }
    run.clear();
    if (element == "{") {
      rest.remove_prefix(std::min(rest.find_first_not_of("0123456789,"), rest.size()));
    } else if (element == "|") {
      words.emplace_back();
    }
  }
  return words;
}

}  // namespace ptodiag
