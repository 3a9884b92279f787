#include "checkout/outline.hpp"

#include "checkout/code_text.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace ptodiag::checkout {
namespace {

constexpr std::string_view k_spaces = " \t\r\n\\";

/// Collects statements in file order and links them.
class Builder {
public:
  Builder(std::string_view text, std::string_view code) : m_text(text), m_code(code) {}

  /// Adds code[begin, end) unless it is blank. A block may have a blank header.
  void add(std::size_t begin, std::size_t end, bool opens_block) {
    begin = std::min(m_code.find_first_not_of(k_spaces, begin), end);
    const std::size_t size = trim_end(m_code.substr(begin, end - begin)).size();
    if (size == 0 && !opens_block) {
      return;
    }
    m_parents.push_back(m_open.empty() ? std::string_view::npos : m_open.back());
    if (opens_block) {
      m_open.push_back(m_statements.size());
    }
    m_statements.push_back({.text = m_text.substr(begin, size),
                            .code = m_code.substr(begin, size),
                            .body = opens_block ? m_code.substr(std::min(end + 1, m_code.size())) : "",
                            .first_line = line_at(begin),
                            .last_line = line_at(begin + size)});
  }

  /// Ends the innermost block at the line that was last reached.
  void close() {
    if (!m_open.empty()) {
      m_statements[m_open.back()].block_end = m_line;
      m_open.pop_back();
    }
  }

  /// Ends the innermost block at its closing brace.
  void close_at(std::size_t brace) {
    line_at(brace);
    if (!m_open.empty()) {
      m_statements[m_open.back()].body.remove_suffix(m_code.size() - brace);
    }
    close();
  }

  /// Offsets must not go back.
  int line_at(std::size_t offset) {
    m_line += static_cast<int>(std::ranges::count(m_text.substr(m_offset, offset - m_offset), '\n'));
    m_offset = offset;
    return m_line;
  }

  std::vector<Statement> finish() {
    while (!m_open.empty()) {
      close();
    }
    std::vector<Statement*> last_in(m_statements.size() + 1);  // By parent; the file itself comes last.
    for (std::size_t i = 0; i < m_statements.size(); ++i) {
      Statement& statement = m_statements[i];
      if (Statement* previous =
              std::exchange(last_in[std::min(m_parents[i], m_statements.size())], &statement)) {
        statement.previous = previous;
        previous->next = &statement;
      }
      if (m_parents[i] != std::string_view::npos) {
        statement.parent = &m_statements[m_parents[i]];
        m_statements[m_parents[i]].last_child = &statement;
      }
    }
    return std::move(m_statements);
  }

private:
  std::string_view m_text;
  std::string_view m_code;
  std::vector<Statement> m_statements;
  std::vector<std::size_t> m_parents;
  std::vector<std::size_t> m_open;
  std::size_t m_offset = 0;
  int m_line = 1;
};

/// Where the braces at `open` close, if they hold no statement: an initializer or an empty body.
std::optional<std::size_t> end_of_plain_braces(std::string_view code, std::size_t open) {
  const std::string_view before_semicolon = code.substr(0, code.find(';', open));
  const std::size_t close = closing_bracket(before_semicolon, open);
  return close < before_semicolon.size() ? std::optional(close) : std::nullopt;
}

/// A macro that expands to cases may come before it, with no semicolon.
bool is_label(std::string_view code) {
  static const Pattern label(R"(^\s*(?:[A-Z_]+\s+)?(?:case\s.*|default|public|protected|private)\s*$)");
  return label.found_in(code);
}

void read_cpp(std::string_view code, Builder& builder) {
  std::vector<int> depths = {0};  // Of brackets, in each open block: a lambda's body starts inside some.
  std::size_t begin = 0;
  for (std::size_t i = 0; (i = code.find_first_of("()[]{};:", i)) != std::string_view::npos; ++i) {
    const char c = code[i];
    if (const auto close = c == '{' ? end_of_plain_braces(code, i) : std::nullopt) {
      i = *close;
      const std::size_t after = code.find_first_not_of(k_spaces, i + 1);
      if (depths.back() == 0 && after != std::string_view::npos && is_word(code[after])) {
        builder.add(std::exchange(begin, i + 1), i + 1, false);
      }
    } else if (c == '{') {
      builder.add(std::exchange(begin, i + 1), i, true);
      depths.push_back(0);
    } else if (c == '}') {
      builder.add(std::exchange(begin, i + 1), i, false);
      builder.close_at(i);
      depths.resize(std::max<std::size_t>(depths.size() - 1, 1));
    } else if (c == ';' && depths.back() == 0) {
      builder.add(std::exchange(begin, i + 1), i, false);
    } else if (code.substr(i).starts_with("::")) {
      ++i;
    } else if (c == ':' && depths.back() == 0 && is_label(code.substr(begin, i - begin))) {
      begin = i + 1;
    } else {
      depths.back() = std::max(depths.back() + bracket_step(c), 0);
    }
  }
}

void read_python(std::string_view code, Builder& builder) {
  std::vector<std::size_t> indents;  // Of the open blocks' headers.
  for (std::size_t begin = 0; (begin = code.find_first_not_of(k_spaces, begin)) != std::string_view::npos;) {
    std::size_t end = begin;
    for (int depth = 0; end < code.size() && (code[end] != '\n' || depth > 0 || code[end - 1] == '\\');
         ++end) {
      depth += bracket_step(code[end]);
    }
    const std::size_t indent = begin - (code.rfind('\n', begin) + 1);
    for (; !indents.empty() && indent <= indents.back(); indents.pop_back()) {
      builder.close();
    }
    const std::string_view line = trim_end(code.substr(begin, end - begin));
    const bool opens_block = line.ends_with(':');
    builder.add(begin, begin + line.size() - (opens_block ? 1 : 0), opens_block);
    if (opens_block) {
      indents.push_back(indent);
    }
    begin = end;
  }
}

/// Unlike the braces of a namespace, a class or an initializer.
bool holds_statements(const Statement* block) {
  static const Pattern header(
      R"((?:\)(?:\s|const|override|final|noexcept|mutable)*(?:->[^;{}]+)?|\belse|\btry|\bdo|:)\z)");
  while (block != nullptr && block->code.empty()) {
    block = block->parent;
  }
  return block != nullptr && header.found_in(block->code);
}

}  // namespace

bool Statement::starts_with(std::string_view keyword) const {
  return code.starts_with(keyword) && (code.size() == keyword.size() || !is_word(code[keyword.size()]));
}

std::string Statement::text_of(std::string_view part) const {
  static const Pattern spaces(R"(\s+)");
  const auto offset = static_cast<std::size_t>(part.data() - code.data());
  return part.empty() ? std::string() : spaces.replace_all(trim(text.substr(offset, part.size())), " ");
}

Outline::Outline(std::string_view file, std::string text)
    : m_is_python(file.ends_with(".py")), m_text(std::move(text)), m_code(blank_inert(m_text, m_is_python)) {
  Builder builder(m_text, m_code);
  (m_is_python ? read_python : read_cpp)(m_code, builder);
  m_statements = builder.finish();
}

std::string Outline::function_name(const Statement& statement) const {
  static const Pattern python_header(R"(^(?:async\s+)?def\s+(\w+))");
  static const Pattern cpp_header(R"(^[^=(\[]*?([A-Za-z_~][\w:~]*)\s*\()");
  const auto is_scope = [](const Statement* block) {
    return block == nullptr || block->starts_with("namespace") || block->starts_with("extern") ||
           contains(block->code, "class ") || contains(block->code, "struct ");
  };
  if (statement.block_end == 0 || !(m_is_python || is_scope(statement.parent))) {
    return {};
  }
  const auto found = (m_is_python ? python_header : cpp_header).search(statement.code);
  if (!found) {
    return {};
  }
  static const Pattern class_header(R"(\b(?:class|struct)\s+(\w+)[^>]*$)");
  const auto owner = statement.parent != nullptr ? class_header.search(statement.parent->code) : std::nullopt;
  return owner ? owner->str(1) + (m_is_python ? "." : "::") + found->str(1) : found->str(1);
}

const Statement* Outline::function_around(const Statement& statement) const {
  const Statement* block = statement.parent;
  while (block != nullptr && function_name(*block).empty()) {
    block = block->parent;
  }
  return block;
}

std::optional<std::size_t> Outline::insertion_point(int line) const {
  static const Pattern continuation(R"(\A(?:\}?\s*(?:else\b|catch\b|while\s*\([^;{]*\)\s*;)|[(),;]))");
  const std::vector<std::string_view> lines = split(m_text, '\n');
  if (line < 1 || line > std::ssize(lines)) {
    return std::nullopt;
  }
  const char* const start =
      m_code.data() + (lines[static_cast<std::size_t>(line - 1)].data() - m_text.data());
  const Statement* block = nullptr;
  const char* point = nullptr;
  for (const Statement& each : m_statements) {
    const bool is_block = each.block_end > 0;
    const std::string_view last_part = is_block ? each.body : each.code;
    if (each.parent != block || last_part.data() + last_part.size() < start) {
      continue;
    }
    if (!is_block || start < each.body.data()) {
      point = each.code.data();
      break;
    }
    block = &each;
    point = each.body.data() + each.body.size();
  }
  if (!holds_statements(block)) {
    return std::nullopt;
  }
  const auto offset = static_cast<std::size_t>(point - m_code.data());
  return continuation.found_in(std::string_view(m_code).substr(offset)) ? std::nullopt
                                                                        : std::optional(offset);
}

Excerpt Outline::excerpt(int first_line, int last_line) const {
  const std::vector<std::string_view> lines = split_lines(m_text);
  Excerpt excerpt{.first_line = std::max(first_line, 1)};
  for (int line = excerpt.first_line; line <= std::min(last_line, static_cast<int>(lines.size())); ++line) {
    excerpt.text.append(line > excerpt.first_line ? "\n" : "")
        .append(lines[static_cast<std::size_t>(line - 1)]);
  }
  return excerpt;
}

}  // namespace ptodiag::checkout
