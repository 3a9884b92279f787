#pragma once

// Nodes in words that read the same in every language.

#include "graph/graph.hpp"

#include <string>
#include <vector>

namespace ptodiag::graph {

/// "ADD 10024" or "%36"
std::string label_of(const Graph& graph, Node node);

/// "%36 16x128 FP32 UB"
std::string describe(const Tensor& tensor);

/// "SUB 10016 (%22 16x128 FP32 UB, %79 16x8 FP32 UB) -> %31 16x128 FP32 UB"
std::string describe(const Graph& graph, const Op& op);
std::string describe(const Graph& graph, Node node);

/// Everything that is known of a node, by name; what is unset is left out. An attribute's name starts with
/// "#".
using Fields = std::vector<Attribute>;
Fields fields_of(const Op& op);
Fields fields_of(const Tensor& tensor);

}  // namespace ptodiag::graph
