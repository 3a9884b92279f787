#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace ptodiag {

struct YamlRow;

/// A file built into the binary, named by its path in the source tree, such as "workflows/pass-error.yaml".
struct Resource {
  std::string_view name;
  std::string_view content;
  const YamlRow* yaml = nullptr;  ///< A .yaml file as the build parsed it, for Yaml::built_in().
};

/// Sorted by name.
std::span<const Resource> all_resources();
std::optional<Resource> find_resource(std::string_view name);
/// Throws if there is none.
Resource resource(std::string_view name);
std::vector<Resource> resources_under(std::string_view prefix);

std::string_view product_version();

/// Of a built-in rule's expression: every text that it matches has one of these words, in any case of
/// letters.
struct PatternWords {
  std::string_view expression;
  std::string_view words;  ///< In lower case, one a line. Empty when no word is needed.
};

/// Sorted by expression.
std::span<const PatternWords> all_pattern_words();

}  // namespace ptodiag
