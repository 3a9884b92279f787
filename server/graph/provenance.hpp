#pragma once

#include "graph/graph.hpp"
#include "graph/scalars.hpp"

#include <set>

namespace ptodiag::graph {

// What an element of an output is computed from: which elements of the inputs, through which ops and scalars.
// It is worked out like a value, in integers modulo 2^64. Sums and products there keep their laws exactly, so
// tiling, splitting K, copies and casts leave it as it is, and any other offset, operand or scalar does not.

/// An element whose provenance differs between two graphs of one function.
struct Divergence {
  int output = 0;  ///< A tensor of the later graph.
  Shape index;
  bool was_written = true;
  bool is_written = true;
  std::set<int> earlier_ops;  ///< Those that it comes through, in each graph.
  std::set<int> later_ops;
};

struct ProvenanceCheck {
  std::optional<Divergence> divergence;
  std::size_t compared = 0;  ///< Elements that could be followed in both.
};

/// Follows the corners and the middle of what each op stores into an output.
ProvenanceCheck compare_provenance(const Graph& earlier, const Graph& later);

}  // namespace ptodiag::graph
