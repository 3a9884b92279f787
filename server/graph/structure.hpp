#pragma once

#include "graph/describe.hpp"
#include "graph/trail.hpp"

namespace ptodiag::graph {

// Compares graphs of two runs. Their numbering may differ, so an op is known by what it is and what it reads.

struct PlacedOp {
  const LoadedGraph* piece = nullptr;
  const Op* op = nullptr;
};

/// The ops that only one of two states has. Those at which the difference begins come first.
struct StructuralDifference {
  std::vector<PlacedOp> only_first;
  std::vector<PlacedOp> only_second;

  bool empty() const { return only_first.empty() && only_second.empty(); }
};

StructuralDifference compare_structure(const State& first, const State& second);

/// The fields of an op and of its operands, without any that holds a magic. An operand's start with "input 0
/// ".
Fields portable_fields(const Graph& graph, const Op& op);

}  // namespace ptodiag::graph
