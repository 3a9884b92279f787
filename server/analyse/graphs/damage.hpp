#pragma once

#include "analyse/exhibits.hpp"
#include "graph/focus.hpp"
#include "graph/references.hpp"
#include "graph/trail.hpp"

#include <optional>
#include <string>
#include <vector>

namespace ptodiag::analyse {

/// What a failure says about the damage that could have caused it.
struct Clue {
  graph::References references;
  graph::DamageKind damage_kind = graph::DamageKind::other;
  bool is_usually_users = false;  ///< Then only damage to the very nodes that it names counts.
  bool needs_tie = false;  ///< It arose after the compiler, so damage counts only next to what it names.
  bool needs_invariant = false;  ///< It has so many other causes that a mere change cannot account for it.
};

/// A broken invariant or an unexpected change, where it first shows.
struct Damage {
  const graph::Invariant* invariant = nullptr;  ///< Null for a change.
  std::optional<graph::Change> change;
  Text text;                       ///< Of the instance that is closest to the failure, like `nodes`.
  Text rule;                       ///< Where neither the invariant nor the change says what is broken.
  std::vector<graph::Node> nodes;  ///< In `bad`.
  std::size_t count = 0;           ///< Of instances.

  std::vector<std::string> passes;  ///< Those that ran between the two dumps; none when it is in the first.
  bool follows_gap = false;         ///< Others ran too, and left no dump.
  graph::LoadedGraph good;          ///< Empty when it is in the first dump.
  graph::LoadedGraph bad;

  graph::Proximity proximity = graph::Proximity::none;  ///< To what the failure names.
  bool is_repaired = false;                             ///< A later pass undid it.
  bool leads_on = false;  ///< It is next to the damage that was the best explanation so far.

  graph::DamageKind damage_kind() const;
  /// Those that stand for `nodes`.
  std::vector<SuspectOp> ops() const;
};

/// A tensor, or the ALLOC op of one, stands for the op that writes it, else for one that reads it.
void add_suspect(const graph::Graph& graph, graph::Node node, std::vector<SuspectOp>& ops);

/// The invariants that `later` breaks and `earlier` kept, then one entry for the changes between them that
/// are not the business of the passes that ran. Without `earlier`, all that `later` breaks. Each keeps the
/// instance closest to `named`, else to `implicated`; both are in `later`.
std::vector<Damage> find_damage(const graph::State* earlier, const graph::State& later, const Clue& clue,
                                const graph::Focus& named, const graph::Focus& implicated);

}  // namespace ptodiag::analyse
