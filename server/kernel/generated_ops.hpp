#pragma once

#include "kernel/log_lines.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::kernel {

struct Operand {
  int tensor = 0;
  bool is_output = false;
  std::string memory;  ///< "UB"
  // The rest is logged only for an op that CodeGen got to work on.
  std::int64_t start = 0;  ///< Its buffer's bytes are [start, end).
  std::int64_t end = 0;
  bool needs_alloc = false;
};

/// One "Op CodeGenNPU Start" block.
struct GeneratedOp {
  int magic = 0;
  std::string opcode;  ///< Without "TILE_".
  std::optional<bool> is_cube;
  Place user_line;  ///< Empty for an op that a pass inserted.
  std::vector<Operand> operands;
  LogLine dump;      ///< What follows "Gen OP IS:", at the line that starts the block.
  std::string code;  ///< What CodeGen made of it.

  /// From a record that holds "Gen OP IS:".
  static std::optional<GeneratedOp> parse(const logs::Record& record);
};

/// What one thread logged while it generated one kernel.
struct Subprogram {
  int id = -1;  ///< Unknown when the log starts later.
  int thread = 0;
  std::string function;   ///< The top function that was started last.
  std::string leaf_hash;  ///< As in the kernel's "// funcHash:".
  LogLine start;
  std::vector<GeneratedOp> ops;

  /// The op's own line, else that of an op which feeds it or which it feeds.
  Place user_line(const GeneratedOp& op) const;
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

}  // namespace ptodiag::kernel
