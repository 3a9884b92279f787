#pragma once

// A stand-in for PyPTO's pass manager: takes a random vector kernel through simplified passes, and dumps it
// in the real layout and JSON format.

#include "graph/graph.hpp"
#include "support/files.hpp"

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace ptodiag::test {

/// In running order.
const std::vector<std::string>& generated_passes();

/// Three subgraphs in a row, each a load, some elementwise ops and a store. Op `n` of subgraph `s` is on line
/// 100 * (s + 1) + n of kernel.py, by which it can be found after any pass. Op 0 is the load, op 1 an EXP, op
/// 2 an ADD of both their results, and op 3 another EXP of that; the rest depend on the seed.
graph::Function generated_kernel(unsigned seed);

graph::Op& op_at(graph::Function& function, int line);
graph::Tensor& tensor_of(graph::Function& function, int magic);

struct RunPlan {
  using Hook = std::function<void(graph::Function&)>;

  std::map<std::string, Hook> after;  ///< What a pass does besides its job.
  std::string failing_pass;           ///< It leaves no After dump. Empty when all passes finish.
};

/// Writes the dumps under `output`, and returns the function as the last of them has it.
graph::Function write_run(const fs::path& output, graph::Function function, const RunPlan& plan);

/// The function after `pass`, without any file.
graph::Function compiled_up_to(graph::Function function, const std::string& pass);

/// The ops of one subgraph and their operands.
graph::Function leaf_of(const graph::Function& function, int subgraph);

}  // namespace ptodiag::test
