#pragma once

#include "graph/diff.hpp"
#include "graph/dumps.hpp"
#include "graph/invariants.hpp"
#include "support/context.hpp"

#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace ptodiag::graph {

/// One side of one pass.
struct DumpPoint {
  const FunctionDumps* function = nullptr;
  std::size_t pass_index = 0;
  Side side = Side::before;

  const PassDumps& pass() const { return function->passes.at(pass_index); }
  /// How many of the function's dumped passes had returned.
  std::size_t passes_done() const { return pass_index + (side == Side::after ? 1 : 0); }
  Phase phase() const;

  /// Where the function's last dumps were written.
  static DumpPoint last_of(const FunctionDumps& function);
};

/// One graph of a function, read and checked. Shared between moments at which its file is the same.
struct LoadedGraph {
  const Dump* dump = nullptr;
  fs::path path;  ///< In the form that was read.
  std::shared_ptr<const Graph> graph;
  std::shared_ptr<const std::vector<Violation>> violations;

  int leaf() const { return dump->leaf; }
};

/// Stands for the main graph where a leaf's id is expected.
constexpr int k_main = -1;

/// A node of one piece. The ops that passes add to leaves get the same magics in each.
struct NodeId {
  int leaf = k_main;
  Node node;

  auto operator<=>(const NodeId&) const = default;
};

/// A function at one moment: its main graph, or once that has been split, its leaves.
struct State {
  DumpPoint moment;
  std::vector<LoadedGraph> pieces;

  /// Null when there is none.
  const LoadedGraph* piece(int leaf) const;
  /// The piece that a later state's leaf came from: the same leaf, or the main graph that it was cut out of.
  const LoadedGraph* origin_of(int leaf) const;
  bool breaks(const Invariant& invariant) const;
  bool is_sound() const;
};

/// Fails when one of the dumps cannot be read in either form.
Result<State> load_state(const DumpPoint& moment);

/// The dumped passes that ran between two moments.
std::span<const PassDumps> passes_between(const DumpPoint& earlier, const DumpPoint& later);

/// Whether passes that left no dump ran between them too.
bool has_undumped_passes(const DumpPoint& earlier, const DumpPoint& later);

/// Calls `visit` for each change from `earlier` to `later`, with the piece of `later` that it is in.
void diff(const State& earlier, const State& later,
          const std::function<void(const LoadedGraph&, Change&&)>& visit);

/// Whether no graph of the two had to be read twice, because their files are the same.
bool is_unchanged(const State& earlier, const State& later);

/// Shows `visit` a function's states from the last back to the first. Only a few are in
/// memory at a time, and a file that a pass left as it was is not parsed again. All are read in one form,
/// JSON if it was dumped; a state with a file that cannot be read is left out. Returns why each such file
/// could not.
Result<std::vector<Text>> walk_back(const FunctionDumps& function,
                                    const std::function<void(const State&)>& visit, const Context& context);

}  // namespace ptodiag::graph
