#pragma once

#include "graph/graph.hpp"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::graph {

struct Change {
  enum class Kind { added, removed, changed };

  Kind kind = Kind::changed;
  Node node;
  std::string label;  ///< As label_of().

  // For a node that changed. A value is empty where the field is unset.
  std::string field;  ///< As fields_of().
  std::string before;
  std::string after;
  std::string
      kind_of_edit;  ///< The word that knowledge/graph.yaml must give a pass for this to be its business.

  /// "DIV 10042 inputs: [49,50] -> [49]", "+ BRCB 10059", "- %48"
  std::string str() const;
  /// Whether `pass` is not known to make such changes.
  bool is_unexpected_of(std::string_view pass) const;
};

/// The field of the change by which a tensor comes to be wasted.
constexpr const char* k_consumers = "consumers";

/// Whether the graph computes the tensor, and neither reads nor returns it.
bool is_wasted(const Graph& graph, int tensor);

/// Calls `visit` for each difference, matching nodes by magic: ops first, each kind in dump order.
/// When a vector op is replaced by others of its opcode and line, as tiling does, an attribute that they
/// lack counts as dropped from them.
void diff(const Graph& before, const Graph& after, const std::function<void(Change&&)>& visit);

/// The differences of one node, which for a tensor include its "producers".
std::vector<Change> diff_node(const Graph& before, const Graph& after, Node node);

}  // namespace ptodiag::graph
