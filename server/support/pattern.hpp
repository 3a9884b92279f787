#pragma once

#include "support/result.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace re2 {
class RE2;
}

namespace ptodiag {

/// The groups of one match, as views into the searched text. A group that took no part is empty.
class Match {
public:
  explicit Match(std::vector<std::string_view> groups) : m_groups(std::move(groups)) {}

  /// Group 0 is the whole match.
  std::string_view operator[](std::size_t group) const { return m_groups.at(group); }
  std::size_t size() const { return m_groups.size(); }
  std::string str(std::size_t group) const { return std::string(m_groups.at(group)); }
  /// 0 unless the group is a decimal number that fits.
  int integer(std::size_t group) const;
  std::int64_t integer64(std::size_t group) const;

private:
  std::vector<std::string_view> m_groups;
};

/// A regular expression in RE2 syntax: linear time on any input. Cheap to copy, safe to share between
/// threads.
class Pattern {
public:
  /// For our own expressions, usually as a function's `static const`. It is compiled at its first use, which
  /// throws if the syntax is wrong.
  explicit Pattern(std::string_view expression);

  /// For expressions from users.
  static Result<Pattern> compile(std::string_view expression);

  /// An expression that matches exactly `text`.
  static std::string quote(std::string_view text);

  bool found_in(std::string_view text) const;
  std::optional<Match> search(std::string_view text) const;
  std::vector<Match> search_all(std::string_view text) const;

  /// The non-empty `(?P<name>...)` groups of the first match.
  std::optional<TextArgs> named_groups(std::string_view text) const;

  bool has_group(const std::string& name) const;

  /// `replacement` may refer to groups as \1 to \9.
  std::string replace_all(std::string_view text, std::string_view replacement) const;

private:
  class Program;

  const re2::RE2& compiled() const;
  std::optional<Match> search_from(std::string_view text, std::size_t start) const;

  std::shared_ptr<Program> m_program;
};

}  // namespace ptodiag
