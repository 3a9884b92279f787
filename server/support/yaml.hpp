#pragma once

#include "support/files.hpp"
#include "support/place.hpp"
#include "support/result.hpp"
#include "support/warnings.hpp"
#include "support/yaml_rows.hpp"

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag {

/// A read-only YAML node that remembers where it was written, so that a mistake can be named by file and
/// line. Reading is lenient (what is absent reads as empty); the `require` functions are for files that users
/// write.
class Yaml {
public:
  using Kind = YamlKind;

  static Result<Yaml> parse(std::string_view content, const std::string& file);
  /// A user's file, in any encoding. Only its first document is read, and `warnings` hears of a second.
  static Result<Yaml> load(const fs::path& file, Warnings& warnings);

  /// One of our own files, such as "knowledge/codes.yaml". Throws if there is none.
  static Yaml built_in(std::string_view name);

  Kind kind() const { return m_kind; }
  explicit operator bool() const { return m_kind != Kind::absent; }
  const Place& place() const { return m_place; }
  /// The node's name in its parent map.
  const std::string& key() const { return m_key; }

  /// A list's items or a map's values, in written order.
  const std::vector<Yaml>& children() const { return m_children; }
  const Yaml& operator[](std::string_view key) const;

  const std::string& str() const { return m_scalar; }
  /// true, yes, on and their opposites, in any case. What is absent is false.
  Result<bool> boolean() const;
  /// A list of scalars, or one scalar.
  std::vector<std::string> strings() const;
  /// A scalar, split at its spaces.
  std::vector<std::string> words() const;
  /// `{en: ..., zh: ...}`, or one scalar for both languages. A missing language falls back to the other.
  Text text() const;

  /// "file:line: reason", as bad input.
  Unexpected mistake(const Text& reason) const;

  Result<> require(Kind kind) const;
  /// A map that has every key of `required`, and no other but those of `optional`.
  Result<> require_keys(std::initializer_list<std::string_view> required,
                        std::initializer_list<std::string_view> optional) const;

  /// Nothing, or what text() reads in full.
  Result<> require_text() const;
  /// Nothing, one of `choices`, or a list of them.
  Result<> require_among(std::span<const std::string_view> choices) const;

  template <NamedEnum Enum>
  Result<Enum> require_enum() const {
    TRY(require_one_of(enum_names(Enum{})));
    return *parse_enum<Enum>(m_scalar);
  }

private:
  /// Takes the node at `next`, and leaves `next` after its last descendant.
  static Yaml take(const YamlRow*& next, const std::string& file);
  Result<> require_one_of(std::span<const std::string_view> choices) const;

  Kind m_kind = Kind::absent;
  Place m_place;
  std::string m_key;
  std::string m_scalar;
  std::vector<Yaml> m_children;
};

constexpr auto enum_names(Yaml::Kind) {
  return names("absent", "scalar", "list", "map");
}

}  // namespace ptodiag
