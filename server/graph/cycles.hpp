#pragma once

#include "graph/graph.hpp"

#include <vector>

namespace ptodiag::graph {

/// The ops of one cycle, in the direction of the data; none when the dumped edges have no cycle.
Graph::Ops find_op_cycle(const Graph& graph);

/// The same between subgraphs, as the ops at which the cycle leaves and enters each: producer, consumer,
/// producer, and so on.
Graph::Ops find_subgraph_cycle(const Graph& graph);

}  // namespace ptodiag::graph
