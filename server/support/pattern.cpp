#include "support/pattern.hpp"

#include "support/strings.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <mutex>
#include <stdexcept>

namespace ptodiag {

class Pattern::Program {
public:
  explicit Program(std::string_view expression) : m_expression(expression) {}

  const re2::RE2& get() {
    std::call_once(m_once, [this] { m_compiled.emplace(m_expression, re2::RE2::Quiet); });
    return *m_compiled;
  }

private:
  std::string m_expression;
  std::once_flag m_once;
  std::optional<re2::RE2> m_compiled;
};

int Match::integer(std::size_t group) const {
  return parse_integer(m_groups.at(group)).value_or(0);
}

std::int64_t Match::integer64(std::size_t group) const {
  return parse_integer<std::int64_t>(m_groups.at(group)).value_or(0);
}

Pattern::Pattern(std::string_view expression) : m_program(std::make_shared<Program>(expression)) {}

Result<Pattern> Pattern::compile(std::string_view expression) {
  Pattern pattern(expression);
  if (const re2::RE2& program = pattern.m_program->get(); !program.ok()) {
    return bad_input(say("support.bad_pattern", {{"reason", program.error()}}));
  }
  return pattern;
}

const re2::RE2& Pattern::compiled() const {
  const re2::RE2& program = m_program->get();
  if (!program.ok()) {
    throw std::logic_error("bad built-in pattern: " + program.error());
  }
  return program;
}

std::string Pattern::quote(std::string_view text) {
  return re2::RE2::QuoteMeta(text);
}

bool Pattern::found_in(std::string_view text) const {
  return re2::RE2::PartialMatch(text, compiled());
}

std::optional<Match> Pattern::search_from(std::string_view text, std::size_t start) const {
  const int count = compiled().NumberOfCapturingGroups() + 1;
  std::vector<re2::StringPiece> pieces(count);
  if (!compiled().Match(text, start, text.size(), re2::RE2::UNANCHORED, pieces.data(), count)) {
    return std::nullopt;
  }
  std::vector<std::string_view> groups(pieces.size());
  std::ranges::transform(pieces, groups.begin(),
                         [](re2::StringPiece piece) { return std::string_view(piece.data(), piece.size()); });
  return Match(std::move(groups));
}

std::optional<Match> Pattern::search(std::string_view text) const {
  return search_from(text, 0);
}

std::vector<Match> Pattern::search_all(std::string_view text) const {
  std::vector<Match> matches;
  for (std::size_t start = 0; start <= text.size();) {
    auto match = search_from(text, start);
    if (!match) {
      break;
    }
    const std::string_view whole = (*match)[0];
    start = static_cast<std::size_t>(whole.data() - text.data()) + std::max<std::size_t>(whole.size(), 1);
    matches.push_back(std::move(*match));
  }
  return matches;
}

std::optional<TextArgs> Pattern::named_groups(std::string_view text) const {
  const auto match = search(text);
  if (!match) {
    return std::nullopt;
  }
  TextArgs groups;
  for (const auto& [index, name] : compiled().CapturingGroupNames()) {
    if (!(*match)[index].empty()) {
      groups.emplace(name, (*match)[index]);
    }
  }
  return groups;
}

bool Pattern::has_group(const std::string& name) const {
  return compiled().NamedCapturingGroups().contains(name);
}

std::string Pattern::replace_all(std::string_view text, std::string_view replacement) const {
  std::string replaced(text);
  re2::RE2::GlobalReplace(&replaced, compiled(), replacement);
  return replaced;
}

}  // namespace ptodiag
