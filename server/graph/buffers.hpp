#pragma once

#include "graph/graph.hpp"

#include <vector>

namespace ptodiag::graph {

/// The on-chip storage that tensors with one memory id share, or before ids are given, with one raw tensor.
struct Buffer {
  Memory memory = Memory::unknown;
  int id = 0;
  std::int64_t bytes = 0;              ///< Of its largest raw tensor.
  std::vector<const Tensor*> tensors;  ///< In order of first use; never empty.
  std::size_t first_use = 0;           ///< Positions in Graph::ops(), not counting ALLOC ops as uses.
  std::size_t last_use = 0;
};

/// In order of first use.
std::vector<Buffer> buffers_of(const Graph& graph);

/// The buffers of `op`'s subgraph that hold data while it runs, by memory and then largest first. This
/// follows the order of the dump, which is the real one only in a leaf after OoOSchedule.
std::vector<Buffer> live_buffers(const Graph& graph, const Op& op);

}  // namespace ptodiag::graph
