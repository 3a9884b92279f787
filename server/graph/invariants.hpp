#pragma once

#include "graph/graph.hpp"
#include "support/text.hpp"

#include <span>
#include <string_view>
#include <vector>

namespace ptodiag::graph {

/// How far a function has come. Each stage but the first begins with the After dump of the pass that names
/// it.
enum class Stage {
  // clang-format off
  start, tiled, memory_assigned, atomics_removed, partitioned, adapted, moves_generated, axes_combined,
  prepared, shapes_inferred, split, allocated, scheduled, allocs_removed, synchronised, ready, never,
  // clang-format on
};
constexpr auto enum_names(Stage) {
  return names("", "ExpandFunction", "AssignMemoryType", "ProcessAtomic", "GraphPartition",
               "IntraSubgraphAdapter", "GenerateMoveOp", "AxisCombine", "PreGraphProcess", "InferDynShape",
               "SubgraphToFunction", "AddAlloc", "OoOSchedule", "RemoveAlloc", "InsertSync", "CodegenPreproc",
               "");
}

/// What decides which invariants a graph is held to.
struct Phase {
  Stage stage = Stage::start;
  bool has_mixed_cores = false;  ///< On this chip a subgraph may use both the cube and the vector core.

  bool operator==(const Phase&) const = default;
};

/// The kind of failure that a piece of damage can explain, beyond those that anything can.
enum class DamageKind {
  other,
  order,  ///< A cycle.
  size,   ///< A buffer that is too small.
};

class Inspection;

/// Something that is true of every graph of a healthy compilation, from one stage up to another.
struct Invariant {
  std::string_view id;
  void (*check)(Inspection&) = nullptr;
  Stage from = Stage::start;
  Stage until = Stage::never;
  DamageKind damage_kind = DamageKind::other;

  bool holds_at(Stage stage) const { return from <= stage && stage < until; }
  /// The invariant in words.
  Text rule() const;
};

std::span<const Invariant> all_invariants();

struct Violation {
  const Invariant* invariant = nullptr;
  std::vector<Node> nodes;  ///< The one at fault first; never empty.
  Text text;
};

/// Of a main graph or a leaf. In the order of all_invariants(), which puts causes before their usual effects.
std::vector<Violation> check(const Graph& graph, Phase phase);

}  // namespace ptodiag::graph
