#include "support/pattern.hpp"

#include "support/strings.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <stdexcept>

namespace ptodiag {
namespace {

std::shared_ptr<const re2::RE2> compile_quietly(std::string_view expression) {
  return std::make_shared<const re2::RE2>(expression, re2::RE2::Quiet);
}

}  // namespace

int Match::integer(std::size_t group) const {
  return parse_integer(m_groups.at(group)).value_or(0);
}

std::int64_t Match::integer64(std::size_t group) const {
  return parse_integer<std::int64_t>(m_groups.at(group)).value_or(0);
}

Pattern::Pattern(std::string_view expression) : m_compiled(compile_quietly(expression)) {
  if (!m_compiled->ok()) {
    throw std::logic_error("bad built-in pattern: " + m_compiled->error());
  }
}

Result<Pattern> Pattern::compile(std::string_view expression) {
  auto compiled = compile_quietly(expression);
  if (!compiled->ok()) {
    return bad_input(say("support.bad_pattern", {{"reason", compiled->error()}}));
  }
  return Pattern(std::move(compiled));
}

std::string Pattern::quote(std::string_view text) {
  return re2::RE2::QuoteMeta(text);
}

bool Pattern::found_in(std::string_view text) const {
  return re2::RE2::PartialMatch(text, *m_compiled);
}

std::optional<Match> Pattern::search_from(std::string_view text, std::size_t start) const {
  const int count = m_compiled->NumberOfCapturingGroups() + 1;
  std::vector<re2::StringPiece> pieces(count);
  if (!m_compiled->Match(text, start, text.size(), re2::RE2::UNANCHORED, pieces.data(), count)) {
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
  for (const auto& [index, name] : m_compiled->CapturingGroupNames()) {
    if (!(*match)[index].empty()) {
      groups.emplace(name, (*match)[index]);
    }
  }
  return groups;
}

std::string Pattern::replace_all(std::string_view text, std::string_view replacement) const {
  std::string replaced(text);
  re2::RE2::GlobalReplace(&replaced, *m_compiled, replacement);
  return replaced;
}

}  // namespace ptodiag
