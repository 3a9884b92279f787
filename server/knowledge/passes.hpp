#pragma once

#include "support/enums.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::checkout {
class Checkout;
}

namespace ptodiag::knowledge {

/// The kind of graph that a pass works on.
enum class Stage { tensor_graph, tile_graph, block_graph };
constexpr auto enum_names(Stage) {
  return names("tensor-graph", "tile-graph", "block-graph");
}

/// One entry of knowledge/passes.yaml.
struct Pass {
  std::string name;      ///< As registered.
  std::string strategy;  ///< "PVC2_OOO" for the main pipeline; "retired" for a pass of earlier versions only.
  Stage stage = Stage::tensor_graph;
  std::vector<std::string> files;  ///< From the checkout's root; the one with RunOnFunction first.
  std::vector<std::string> former_stems;
  std::vector<std::string> needs;  ///< The passes that must have run before it.
};

/// The main pipeline in running order, then the other strategies, then the retired passes.
const std::vector<Pass>& all_passes();

const Pass* find_pass(std::string_view name);

/// Whether some version of PyPTO registers a pass under `name`.
bool is_pass(std::string_view name);

/// The one pass that a source file, such as "schedule_state.cpp", belongs to. Nothing for a shared file.
std::optional<std::string> pass_of_file(std::string_view base_name);

/// The main pipeline in running order: the checkout's, if there is one and it tells.
std::vector<std::string> pipeline_of(const checkout::Checkout* checkout);

/// The passes that must have run before `pass`: as the checkout says, if there is one.
std::vector<std::string> needs_of(std::string_view pass, const checkout::Checkout* checkout);

}  // namespace ptodiag::knowledge
