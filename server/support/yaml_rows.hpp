#pragma once

// YAML as a flat table. The build runs this on the built-in files, so it uses nothing else of support/.

#include <tl/expected.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag {

enum class YamlKind { absent, scalar, list, map };

/// One node. The rows of its children follow it, each with its own.
struct YamlRow {
  YamlKind kind = YamlKind::absent;
  int line = 0;
  std::size_t child_count = 0;
  std::string_view key;
  std::string_view scalar;
};

struct YamlRows {
  std::vector<YamlRow> rows;
  std::shared_ptr<const void> strings;  ///< Owns what the rows view.
};

struct YamlSyntaxError {
  int line = 0;
  std::string reason;
};

tl::expected<YamlRows, YamlSyntaxError> parse_yaml_rows(std::string_view content);

}  // namespace ptodiag
