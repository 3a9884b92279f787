#pragma once

#include "support/enums.hpp"
#include "support/files.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::graph {

enum class Side { before, after };
constexpr auto enum_names(Side) {
  return names("before", "after");
}

/// One graph at one moment, in either form or both. Read it with graph/reader.hpp.
struct Dump {
  /// From SubgraphToFunction on, a function has a root and leaves beside its main graph. The passes after
  /// that one, and CodeGen, work on the leaves.
  enum class Part { main, root, leaf };

  Part part = Part::main;
  int leaf = -1;     ///< A leaf's program id.
  std::string hash;  ///< A leaf's function hash, as generated kernels and CALL ops name it.
  fs::path json;     ///< Empty when that form was not written.
  fs::path text;

  /// The JSON form where there is one.
  const fs::path& path() const { return json.empty() ? text : json; }
  /// "main", "root", "leaf3"
  std::string part_name() const;
};

/// A function's dumps on one side of a pass: main, root, then the leaves by id. Empty when none was written.
using Snapshot = std::vector<Dump>;

/// Null when the snapshot has no such graph.
const Dump* find_dump(const Snapshot& snapshot, Dump::Part part = Dump::Part::main, int leaf = -1);

struct PassDumps {
  std::string name;
  int number = 0;  ///< Within its strategy. It differs between platforms.
  Snapshot before;
  Snapshot after;  ///< Empty when the pass did not return, which never means that it changed nothing.

  const Snapshot& on(Side side) const { return side == Side::before ? before : after; }
};

struct FunctionDumps {
  std::string name;
  std::vector<PassDumps> passes;  ///< In the order that they ran. Never empty.

  /// The last run of the pass with that name, in any case of letters; null when there is none.
  const PassDumps* pass(std::string_view pass_name) const;
  /// What a failing pass was given, or what CodeGen was.
  const Snapshot& last() const { return is_unfinished() ? passes.back().before : passes.back().after; }
  bool is_unfinished() const { return passes.back().after.empty(); }
};

struct UnfinishedPass {
  std::string pass;
  std::string function;
  fs::path before;
};

/// The graph dumps of one run, by function and pass.
class Dumps {
public:
  /// Lists the files under a run's output folders, and reads none of them.
  static Dumps scan(const std::vector<fs::path>& output_folders);

  /// Why a folder of them could not be listed.
  const std::vector<Text>& problems() const { return m_problems; }
  std::size_t file_count() const { return m_file_count; }

  /// By output folder, then by the number that ends their names: the order in which they were made.
  const std::vector<FunctionDumps>& functions() const { return m_functions; }

  /// Of a function that was compiled more than once, an unfinished compilation, else the last. A leaf's or a
  /// root's name finds the function that it came from. Null when there is none.
  const FunctionDumps* function(std::string_view name) const;

  /// The function that a failure is most likely about: `name` if it has dumps, else an unfinished one, else
  /// the last. Null only without dumps.
  const FunctionDumps* failing_function(std::string_view name = {}) const;

  /// The pass that left a Before dump of some function and no After.
  std::optional<UnfinishedPass> unfinished_pass() const;

private:
  std::vector<FunctionDumps> m_functions;
  std::vector<Text> m_problems;
  std::size_t m_file_count = 0;
};

}  // namespace ptodiag::graph
