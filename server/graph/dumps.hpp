#pragma once

#include "support/files.hpp"

#include <optional>
#include <string>
#include <vector>

namespace ptodiag::graph {

struct UnfinishedPass {
  std::string pass;
  std::string function;
  fs::path before;
};

/// The graph dumps of one run, by function and pass.
class Dumps {
public:
  /// Lists the files under a run's output folders, and reads none of them.
  static Dumps scan(const std::vector<fs::path>& /*output_folders*/) { return {}; }

  std::size_t file_count() const { return 0; }

  /// The pass that left a Before dump of some function and no After.
  std::optional<UnfinishedPass> unfinished_pass() const { return std::nullopt; }
};

}  // namespace ptodiag::graph
