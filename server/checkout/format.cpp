#include "checkout/format.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <vector>

namespace ptodiag::checkout {
namespace {

std::string unquoted(std::string_view literal) {
  const std::size_t quotes = literal.size() >= 6 && literal[0] == literal[1] ? 3 : 1;
  const std::string_view inside = literal.substr(quotes, literal.size() - (2 * quotes));
  std::string text;
  for (std::size_t i = 0; i < inside.size(); ++i) {
    if (inside[i] == '\\' && i + 1 < inside.size()) {
      ++i;
      text += contains("\"'\\", inside.substr(i, 1)) ? inside[i] : k_hole;
    } else {
      text += contains("\t\r\n", inside.substr(i, 1)) ? k_hole : inside[i];
    }
  }
  return text;
}

std::string with_holes(const std::string& text, bool is_python) {
  static const Pattern conversion(R"(%[-+#0-9.*]*(?:hh?|ll?|[zjtL])?(?:[diuoxXfeEgGcspr%]|$))");
  static const Pattern field(R"(\{(?:[^{}]|\{[^{}]*\})*\})");
  const std::string hole(1, k_hole);
  return conversion.replace_all(is_python ? field.replace_all(text, hole) : text, hole);
}

bool starts_clause(std::string_view message, std::size_t at) {
  const std::size_t before = at == 0 ? std::string_view::npos : message.find_last_not_of(" \t", at - 1);
  return before == std::string_view::npos || contains("\n\"", message.substr(before, 1)) ||
         message.substr(0, before + 1).ends_with("Error:");
}

bool ends_clause(std::string_view message, std::size_t at) {
  const std::string_view rest =
      message.substr(std::min(message.find_first_not_of(" \t", at), message.size()));
  return rest.empty() || rest.starts_with(", func ") || contains("\r\n\"", rest.substr(0, 1));
}

}  // namespace

std::string format_of(const Statement& statement, std::size_t from, bool is_python) {
  // What may stand between two parts of one literal, or before the first: a prefix, or a macro such as
  // PRIu64.
  static const Pattern adjacent(R"(^[\s\\]*(?:<<|\+|PRI\w+|[rfRF]{1,2})?\s*$)");
  static const Pattern appended(R"((?:<<|\+)\s*[rfRF]{0,2}$)");
  static const Pattern opening(R"(^[^<+]*[(,]\s*[rfRF]{0,2}$|^[\s)]*<<\s*$)");
  const std::string_view code = statement.code;
  std::string format;
  std::size_t end = from;  // Of the last literal taken.
  bool is_first = true;
  for (std::size_t open = code.find('"', from); open != std::string_view::npos;) {
    const std::size_t close = code.find('"', open + 1);
    if (close == std::string_view::npos) {
      break;
    }
    const std::string_view gap = code.substr(end, open - end);
    const bool continues = is_first ? opening.found_in(gap) && !contains(gap, "\"") : adjacent.found_in(gap);
    if (continues || appended.found_in(gap)) {
      format += (continues ? "" : std::string(1, k_hole)) +
                with_holes(unquoted(statement.text.substr(open, close + 1 - open)), is_python);
      end = close + 1;
      is_first = false;
    }
    open = code.find('"', close + 1);
  }
  if (code.find_first_of("<+", end) != std::string_view::npos) {
    format += k_hole;
  }
  return format;
}

std::size_t fit(std::string_view format, std::string_view message) {
  const std::vector<std::string_view> pieces = split(format, k_hole);
  std::size_t at = 0;
  std::size_t fixed = 0;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const std::string_view piece = trim(pieces[i]);
    if (piece.empty()) {
      continue;
    }
    for (at = message.find(piece, at); at != std::string_view::npos; at = message.find(piece, at + 1)) {
      if ((i > 0 || starts_clause(message, at)) &&
          (i + 1 < pieces.size() || ends_clause(message, at + piece.size()))) {
        break;
      }
    }
    if (at == std::string_view::npos) {
      return 0;
    }
    at += piece.size();
    fixed += piece.size();
  }
  return fixed;
}

}  // namespace ptodiag::checkout
