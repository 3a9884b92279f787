#pragma once

#include "graph/graph.hpp"
#include "support/result.hpp"

#include <string_view>

namespace ptodiag::graph {

/// The function of a .tifwkgr dump.
Result<Function> function_from_text(std::string_view content);

/// One op with its operands, from a line of a .tifwkgr dump or of an error that quotes one. `place` is not
/// set, nor is what the line leaves out: raw shapes, and the shapes of inputs.
struct OpLine {
  Op op;
  std::vector<Tensor> outputs;
  std::vector<Tensor> inputs;
};
std::optional<OpLine> parse_op_line(std::string_view line);

}  // namespace ptodiag::graph
