#pragma once

#include "graph/graph.hpp"
#include "logs/log_lines.hpp"

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::codegen {

/// One "Op CodeGenNPU Start" block.
struct GeneratedOp {
  graph::Op op;
  /// Outputs, then inputs. Their `mem_range` and `need_alloc` come from the block's later records.
  std::vector<graph::Tensor> operands;
  logs::LogLine dump;  ///< The op as "Gen OP IS:" shows it, at the line that starts the block.
  std::string code;    ///< What CodeGen made of it.

  /// From a record that holds "Gen OP IS:".
  static std::optional<GeneratedOp> parse(const logs::Record& record);
};

/// What one thread logged while it generated one kernel.
struct Subprogram {
  int id = -1;  ///< Unknown when the log starts later.
  int thread = 0;
  std::string function;   ///< The top function that was started last.
  std::string leaf_hash;  ///< As in the kernel's "// funcHash:".
  logs::LogLine start;
  std::vector<GeneratedOp> ops;

  /// The subgraph, as far as the log shows it.
  graph::Graph graph() const;
};

/// Sorts CodeGen's INFO records, in which the threads interleave, into subprograms.
class SubprogramReader {
public:
  /// Chooses the subprograms whose ops are kept. It sees all of one but its ops.
  using Filter = std::function<bool(const Subprogram&)>;

  explicit SubprogramReader(Filter wanted) : m_wanted(std::move(wanted)) {}

  void read(const logs::Record& record);

  /// Those that were wanted and have ops, in the order in which they started.
  std::vector<Subprogram> finish() &&;

private:
  Subprogram& current(int thread);

  Filter m_wanted;
  std::string m_function;
  std::vector<Subprogram> m_subprograms;
  std::map<int, std::size_t> m_current;  ///< By thread.
  std::map<int, int> m_operand;          ///< By thread: the tensor that the next records describe.
};

Result<std::vector<Subprogram>> read_subprograms(const logs::RunFiles& files, SubprogramReader::Filter wanted,
                                                 const Context& context);

}  // namespace ptodiag::codegen
