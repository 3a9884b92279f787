#include "support/yaml.hpp"

#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/resources.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag {

Yaml Yaml::take(const YamlRow*& next, const std::string& file) {
  const YamlRow& row = *next++;
  Yaml node;
  node.m_kind = row.kind;
  node.m_place = {file, row.line};
  node.m_key = row.key;
  node.m_scalar = row.scalar;
  node.m_children.reserve(row.child_count);
  while (node.m_children.size() < row.child_count) {
    node.m_children.push_back(take(next, file));
  }
  return node;
}

Result<Yaml> Yaml::parse(std::string_view content, const std::string& file) {
  const auto parsed = parse_yaml_rows(content);
  if (!parsed) {
    return bad_input(Place{file, parsed.error().line}.str() + ": " + parsed.error().reason);
  }
  // A garbled path or pattern would silently match nothing. A garbled comment does no harm.
  for (const YamlRow& row : parsed->rows) {
    if (contains(row.scalar, "\uFFFD")) {
      return bad_input(sentences({Place{file, row.line}.str() + ":", say("support.yaml_not_utf8")}));
    }
  }
  const YamlRow* first = parsed->rows.data();
  return take(first, file);
}

Result<Yaml> Yaml::load(const fs::path& file, Warnings& warnings) {
  static const Pattern before_second(R"((?ms)\A(.*?^(?:- |\w).*?\n)---\s.*?^(?:- |\w))");
  TRY_ASSIGN(const std::string content, read_text(file));
  if (const auto first = before_second.search(content)) {
    const Place place{file, static_cast<int>(std::ranges::count((*first)[1], '\n')) + 1};
    warnings.check(bad_input(sentences({place.str() + ":", say("support.yaml_second_document")})));
  }
  return parse(content, file.string());
}

Yaml Yaml::built_in(std::string_view name) {
  const YamlRow* first = resource(name).yaml;
  return take(first, std::string(name));
}

const Yaml& Yaml::operator[](std::string_view key) const {
  static const Yaml absent;
  const auto found = std::ranges::find(m_children, key, &Yaml::m_key);
  return found == m_children.end() ? absent : *found;
}

std::vector<std::string> Yaml::strings() const {
  if (m_kind == Kind::scalar) {
    return {m_scalar};
  }
  std::vector<std::string> items(m_children.size());
  std::ranges::transform(m_children, items.begin(), &Yaml::m_scalar);
  return items;
}

std::vector<std::string> Yaml::words() const {
  std::vector<std::string> found;
  for (const std::string_view word : split(m_scalar, ' ')) {
    if (!trim(word).empty()) {
      found.emplace_back(trim(word));
    }
  }
  return found;
}

Text Yaml::text() const {
  if (m_kind != Kind::map) {
    return m_scalar;
  }
  const std::string& english = (*this)["en"].str();
  const std::string& chinese = (*this)["zh"].str();
  return {english.empty() ? chinese : english, chinese.empty() ? english : chinese};
}

Result<bool> Yaml::boolean() const {
  static const Pattern word(R"((?i)\A(?:(true|yes|on)|false|no|off|)\z)");
  if (const auto match = word.search(m_scalar)) {
    return !(*match)[1].empty();
  }
  return mistake(say("support.not_a_choice", {{"value", m_scalar}, {"choices", "true, false"}}));
}

Unexpected Yaml::mistake(const Text& reason) const {
  return bad_input(fill("{place}: {reason}", {{"place", m_place.str()}, {"reason", reason}}));
}

Result<> Yaml::require(Kind kind) const {
  if (m_kind != kind) {
    return mistake(say("support.yaml_expected_" + std::string(name_of(kind))));
  }
  return {};
}

Result<> Yaml::require_keys(std::initializer_list<std::string_view> required,
                            std::initializer_list<std::string_view> optional) const {
  TRY(require(Kind::map));
  std::vector<std::string> known(required.begin(), required.end());
  known.insert(known.end(), optional.begin(), optional.end());
  for (const Yaml& child : m_children) {
    if (std::ranges::find(known, child.m_key) == known.end()) {
      return child.mistake(
          say("support.yaml_unknown_key", {{"key", child.m_key}, {"known", join(known, ", ")}}));
    }
    if (&(*this)[child.m_key] != &child) {
      return child.mistake(say("support.yaml_repeated_key", {{"key", child.m_key}}));
    }
  }
  for (const std::string_view key : required) {
    if (!(*this)[key]) {
      return mistake(say("support.yaml_missing_key", {{"key", key}}));
    }
  }
  return {};
}

Result<> Yaml::require_text() const {
  if (m_kind == Kind::map) {
    return require_keys({}, {"en", "zh"});
  }
  return m_kind == Kind::list ? require(Kind::scalar) : Result<>();
}

Result<> Yaml::require_among(std::span<const std::string_view> choices) const {
  for (const Yaml& child : m_children) {
    TRY(child.require_one_of(choices));
  }
  return m_scalar.empty() ? Result<>() : require_one_of(choices);
}

Result<> Yaml::require_one_of(std::span<const std::string_view> choices) const {
  if (std::ranges::find(choices, m_scalar) == choices.end()) {
    return mistake(say("support.not_a_choice",
                       {{"value", m_scalar}, {"choices", join({choices.begin(), choices.end()}, ", ")}}));
  }
  return {};
}

}  // namespace ptodiag
