#include "support/yaml_rows.hpp"

#include <yaml-cpp/yaml.h>

namespace ptodiag {
namespace {

YamlKind kind_of(const YAML::Node& node) {
  switch (node.Type()) {
    case YAML::NodeType::Scalar:
      return YamlKind::scalar;
    case YAML::NodeType::Sequence:
      return YamlKind::list;
    case YAML::NodeType::Map:
      return YamlKind::map;
    default:
      return YamlKind::absent;
  }
}

/// Aliases can make yaml-cpp's tree endless or exponential, so the walk is bounded.
void append_rows(const YAML::Node& node, const YAML::Node* key, int depth, std::vector<YamlRow>& rows) {
  constexpr int k_max_depth = 32;
  constexpr std::size_t k_max_rows = 200'000;
  if (depth > k_max_depth || rows.size() >= k_max_rows) {
    throw YAML::Exception(node.Mark(), "nested too deeply or too large");
  }
  rows.push_back({.kind = kind_of(node),
                  .line = (key != nullptr ? *key : node).Mark().line + 1,
                  .child_count = node.size(),
                  .key = key != nullptr ? key->Scalar() : std::string_view(),
                  .scalar = node.Scalar()});
  for (const auto& child : node) {
    if (node.IsMap()) {
      append_rows(child.second, &child.first, depth + 1, rows);
    } else {
      append_rows(child, nullptr, depth + 1, rows);
    }
  }
}

}  // namespace

tl::expected<YamlRows, YamlSyntaxError> parse_yaml_rows(std::string_view content) {
  try {
    const auto document = std::make_shared<const YAML::Node>(YAML::Load(std::string(content)));
    YamlRows parsed{.strings = document};
    append_rows(*document, nullptr, 0, parsed.rows);
    return parsed;
  } catch (const YAML::Exception& error) {
    return tl::unexpected(YamlSyntaxError{error.mark.line + 1, error.msg});
  }
}

}  // namespace ptodiag
