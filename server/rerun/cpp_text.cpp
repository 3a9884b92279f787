#include "rerun/cpp_text.hpp"

#include "checkout/code_text.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <vector>

namespace ptodiag::rerun {
namespace {

constexpr std::string_view k_blanks = " \t\r\n";

/// Whether a brace opens a block of statements, judged by the text since the last statement or brace.
bool opens_block(std::string_view head, bool is_in_block) {
  static const Pattern after_parameters(
      R"((?:\)(?:\s|const|override|final|noexcept|mutable)*(?:->[^;{}]+)?|\belse|\btry|\bdo)\s*\z)");
  head = trim(head);
  return after_parameters.found_in(head) || (is_in_block && (head.empty() || head.ends_with(':')));
}

}  // namespace

CppText::CppText(std::string_view source) : m_code(checkout::blank_inert(source)) {
  // A pattern stops at bytes that are not UTF-8.
  std::ranges::replace_if(m_code, [](char c) { return static_cast<unsigned char>(c) >= 0x80; }, ' ');
  std::ranges::transform(source, m_code, m_code.begin(),
                         [](char was, char is) { return was == '\n' ? was : is; });
}

int CppText::line_of(std::size_t position) const {
  return 1 + static_cast<int>(std::ranges::count(std::string_view(m_code).substr(0, position), '\n'));
}

std::optional<std::size_t> CppText::closing_brace(std::size_t opening) const {
  const std::size_t closing = checkout::closing_bracket(m_code, opening);
  return closing < m_code.size() ? std::optional(closing) : std::nullopt;
}

std::optional<std::size_t> CppText::statement_at(int line) const {
  const std::vector<std::string_view> lines = split(m_code, '\n');
  if (line < 1 || line > std::ssize(lines)) {
    return std::nullopt;
  }
  const auto line_start =
      static_cast<std::size_t>(lines[static_cast<std::size_t>(line - 1)].data() - m_code.data());
  struct Scope {
    bool is_block = false;
    std::size_t statement = 0;  ///< Where the current one began.
  };
  std::vector<Scope> scopes(1);
  for (std::size_t at = 0; at < line_start; ++at) {
    const char c = m_code[at];
    if (c == '(' || c == '{') {
      const auto head = std::string_view(m_code).substr(0, at).substr(scopes.back().statement);
      scopes.push_back({c == '{' && opens_block(head, scopes.back().is_block), at + 1});
    } else if ((c == ')' || c == '}') && scopes.size() > 1) {
      const bool was_block = scopes.back().is_block;
      scopes.pop_back();
      scopes.back().statement = was_block ? at + 1 : scopes.back().statement;
    } else if (c == ';') {
      scopes.back().statement = at + 1;
    }
  }
  const auto block = std::find_if(scopes.rbegin(), scopes.rend(), [](const Scope& s) { return s.is_block; });
  if (block == scopes.rend()) {
    return std::nullopt;
  }
  static const Pattern labels(R"(\A(?:\s*(?:case\b(?:::|[^:;])*|default\s*):)*)");
  static const Pattern continuation(R"(\A(?:\}?\s*(?:else\b|catch\b|while\s*\([^;{]*\)\s*;)|[(),;]))");
  const std::string_view code = m_code;
  const std::size_t start = code.find_first_not_of(
      k_blanks, block->statement + (*labels.search(code.substr(block->statement)))[0].size());
  if (start == std::string_view::npos || continuation.found_in(code.substr(start))) {
    return std::nullopt;
  }
  return start;
}

}  // namespace ptodiag::rerun
