#pragma once

#include "codegen/generated_ops.hpp"
#include "codegen/kernel_file.hpp"
#include "graph/dumps.hpp"
#include "graph/graph.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::codegen {

/// One op on its way from the user's script to a kernel. What the run did not record is empty.
struct TracedOp {
  int magic = 0;
  std::string opcode;
  Place user_line;
  bool is_inserted = false;  ///< By a pass, so that `user_line` is a neighbour's.
  Place kernel_line;
  std::string statement;
  logs::LogLine dump;  ///< Its "Gen OP IS" in the log.
  fs::path leaf_dump;  ///< The graph that holds it.

  /// "EXP !10035"
  std::string label() const;
};

/// A generated kernel with all that a run recorded of it: its source, its part of CodeGen's log, and its
/// graph. Any of them may be missing.
class Kernel {
public:
  /// `name` is a source file, an object file or a symbol; a path that exists is used as it is.
  static Result<Kernel> open(std::string_view name, const logs::RunFiles& files, const graph::Dumps& dumps,
                             const Context& context);

  Kernel(KernelName name, std::optional<KernelFile> file, std::optional<Subprogram> log,
         const graph::Dumps& dumps);

  const KernelName& name() const { return m_name; }
  const std::optional<KernelFile>& file() const { return m_file; }
  const std::optional<Subprogram>& log() const { return m_log; }
  /// From the dumps, else from the log; without ops when there is neither.
  const graph::Graph& graph() const { return m_graph; }

  /// The op behind a line. `echo` is that line as a compiler showed it, for when the file is not at hand.
  /// Nothing when the line has no op, or when several fit.
  std::optional<TracedOp> op_at(int line, std::string_view echo = {}) const;

  TracedOp op(int magic) const;

private:
  std::optional<int> magic_in_log(std::string_view statement, int line) const;

  KernelName m_name;
  std::optional<KernelFile> m_file;
  std::optional<Subprogram> m_log;
  graph::Graph m_graph;
  fs::path m_leaf_dump;
};

/// Every op whose generated code contains `call`, ignoring white space: from the kernel files, or from the
/// log when the run left none.
Result<std::vector<TracedOp>> trace_call(std::string_view call, const std::vector<fs::path>& kernels,
                                         const logs::RunFiles& files, const graph::Dumps& dumps,
                                         const Context& context);

}  // namespace ptodiag::codegen
