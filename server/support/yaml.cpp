#include "support/yaml.hpp"

#include "support/strings.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <stdexcept>

namespace ptodiag {

/// Copies yaml-cpp's tree. Aliases can make that tree endless or exponential, so the copy is bounded.
class YamlBuilder {
public:
  explicit YamlBuilder(std::string file) : m_file(std::move(file)) {}

  Yaml build(const YAML::Node& source, int depth = 0) {
    if (depth > k_max_depth || ++m_nodes > k_max_nodes) {
      throw YAML::Exception(source.Mark(), "nested too deeply or too large");
    }
    Yaml node;
    node.m_place = {m_file, source.Mark().line + 1};
    if (source.IsScalar()) {
      node.m_kind = Yaml::Kind::scalar;
      node.m_scalar = source.Scalar();
    } else if (source.IsSequence()) {
      node.m_kind = Yaml::Kind::list;
      for (const auto& item : source) {
        node.m_children.push_back(build(item, depth + 1));
      }
    } else if (source.IsMap()) {
      node.m_kind = Yaml::Kind::map;
      for (const auto& entry : source) {
        Yaml& value = node.m_children.emplace_back(build(entry.second, depth + 1));
        value.m_key = entry.first.Scalar();
        value.m_place.line = entry.first.Mark().line + 1;
      }
    }
    return node;
  }

private:
  static constexpr int k_max_depth = 32;
  static constexpr int k_max_nodes = 200'000;

  std::string m_file;
  int m_nodes = 0;
};

Result<Yaml> Yaml::parse(std::string_view content, const std::string& file) {
  try {
    return YamlBuilder(file).build(YAML::Load(std::string(content)));
  } catch (const YAML::Exception& error) {
    return bad_input(Place{file, error.mark.line + 1}.str() + ": " + error.msg);
  }
}

Yaml Yaml::built_in(const Resource& resource) {
  auto document = parse(resource.content, std::string(resource.name));
  if (!document) {
    throw std::logic_error(document.error().message.en);
  }
  return std::move(*document);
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

Text Yaml::text() const {
  if (m_kind != Kind::map) {
    return m_scalar;
  }
  const std::string& english = (*this)["en"].str();
  const std::string& chinese = (*this)["zh"].str();
  return {english.empty() ? chinese : english, chinese.empty() ? english : chinese};
}

Failure Yaml::mistake(const Text& reason) const {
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

Result<> Yaml::require_one_of(std::span<const std::string_view> choices) const {
  if (std::ranges::find(choices, m_scalar) == choices.end()) {
    return mistake(say("support.not_a_choice",
                       {{"value", m_scalar}, {"choices", join({choices.begin(), choices.end()}, ", ")}}));
  }
  return {};
}

}  // namespace ptodiag
