#include "analyse/graphs/damage.hpp"

#include "support/strings.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <utility>

namespace ptodiag::analyse {
namespace {

using graph::DamageKind;
using graph::Proximity;

/// Counts an instance, and returns whether it is the best so far, for the caller to describe.
bool count_in(Damage& damage, Proximity proximity, Proximity onward) {
  const bool leads_on = onward != Proximity::none;
  const bool is_best =
      damage.count++ == 0 || std::tie(proximity, leads_on) > std::tie(damage.proximity, damage.leads_on);
  if (is_best) {
    damage.proximity = proximity;
    damage.leads_on = leads_on;
  }
  return is_best;
}

std::vector<Damage> broken_invariants(const graph::State* earlier, const graph::State& later,
                                      const Clue& clue, const graph::Focus& named,
                                      const graph::Focus& implicated) {
  std::map<const graph::Invariant*, Damage> broken;  // They are in one array, so this keeps their order.
  for (const graph::LoadedGraph& piece : later.pieces) {
    for (const graph::Violation& violation : *piece.violations) {
      // An error about a cycle names whichever op was left over, which is often not on it.
      const bool is_the_cycle =
          clue.damage_kind == DamageKind::order && violation.invariant->damage_kind == DamageKind::order;
      const graph::Op* op =
          violation.nodes.front().is_op() ? piece.graph->op(violation.nodes.front().magic) : nullptr;
      const Proximity least =
          op != nullptr && clue.references.names_subgraph(op->subgraph) ? Proximity::near : Proximity::none;
      const Proximity proximity = is_the_cycle
                                      ? Proximity::direct
                                      : std::max(least, named.proximity_of(piece.leaf(), violation.nodes));
      if (Damage& damage = broken[violation.invariant];
          count_in(damage, proximity, implicated.proximity_of(piece.leaf(), violation.nodes))) {
        damage.invariant = violation.invariant;
        damage.text = violation.text;
        damage.nodes = violation.nodes;
        damage.bad = piece;
      }
    }
  }
  std::vector<Damage> fresh;
  for (auto& [invariant, damage] : broken) {
    if (earlier == nullptr || !earlier->breaks(*invariant)) {
      fresh.push_back(std::move(damage));
    }
  }
  return fresh;
}

Damage unexpected_changes(const graph::State& earlier, const graph::State& later, const Clue& clue,
                          const graph::Focus& named, const graph::Focus& implicated) {
  const auto passes = graph::passes_between(earlier.moment, later.moment);
  Damage damage;
  graph::diff(earlier, later, [&](const graph::LoadedGraph& piece, graph::Change&& change) {
    const auto is_unexpected = [&](const graph::PassDumps& pass) {
      return change.is_unexpected_of(pass.name);
    };
    if (!std::ranges::all_of(passes, is_unexpected)) {
      return;
    }
    const bool is_mentioned =
        change.field.starts_with('#') && clue.references.mentions(change.field.substr(1));
    if (count_in(damage, is_mentioned ? Proximity::direct : named.proximity_of(piece.leaf(), change.node),
                 implicated.proximity_of(piece.leaf(), change.node))) {
      damage.nodes = {change.node};
      damage.bad = piece;
      damage.change = std::move(change);
    }
  });
  if (const auto& change = damage.change) {
    const char* message = change->after.empty()
                              ? "culprit.lost"
                              : (change->before.empty() ? "culprit.gained" : "culprit.changed");
    damage.text = say(message, {{"node", change->label},
                                {"field", change->field.substr(change->field.starts_with('#') ? 1 : 0)},
                                {"before", shorten(change->before, 100)},
                                {"after", shorten(change->after, 100)}});
  }
  return damage;
}

void add_op(const graph::Graph& graph, const graph::Op& op, std::vector<SuspectOp>& ops) {
  constexpr std::size_t k_max_ops = 4;
  if (ops.size() < k_max_ops && std::ranges::count(ops, op.magic, &SuspectOp::magic) == 0) {
    ops.push_back({op.magic, op.opcode, graph.user_line(op)});
  }
}

}  // namespace

DamageKind Damage::damage_kind() const {
  if (invariant != nullptr) {
    return invariant->damage_kind;
  }
  constexpr std::array k_sizes{"shape", "raw_shape", "raw", "dtype", "memory", "mem_id", "mem_range"};
  constexpr std::array k_edges{"inputs", "outputs", "subgraph"};
  if (std::ranges::count(k_sizes, change->field) > 0) {
    return DamageKind::size;
  }
  return std::ranges::count(k_edges, change->field) > 0 ? DamageKind::order : DamageKind::other;
}

std::vector<Damage> find_damage(const graph::State* earlier, const graph::State& later, const Clue& clue,
                                const graph::Focus& named, const graph::Focus& implicated) {
  std::vector<Damage> found = broken_invariants(earlier, later, clue, named, implicated);
  if (earlier == nullptr) {
    return found;
  }
  const auto passes = graph::passes_between(earlier->moment, later.moment);
  const bool follows_gap = graph::has_undumped_passes(earlier->moment, later.moment);
  if (!passes.empty() && !follows_gap) {
    if (Damage changes = unexpected_changes(*earlier, later, clue, named, implicated); changes.count > 0) {
      found.push_back(std::move(changes));
    }
  }
  for (Damage& damage : found) {
    for (const graph::PassDumps& pass : passes) {
      damage.passes.push_back(pass.name);
    }
    damage.follows_gap = follows_gap;
    if (const graph::LoadedGraph* origin = earlier->origin_of(damage.bad.leaf())) {
      damage.good = *origin;
    }
  }
  return found;
}

void add_suspect(const graph::Graph& graph, graph::Node node, std::vector<SuspectOp>& ops) {
  const graph::Op* op = node.is_op() ? graph.op(node.magic) : nullptr;
  if (op != nullptr && (!op->is_alloc() || op->outputs.empty())) {
    add_op(graph, *op, ops);
    return;
  }
  for (const graph::Node user :
       graph.neighbours(op != nullptr ? graph::Node::tensor(op->outputs.front()) : node)) {
    if (!graph.op(user.magic)->is_alloc()) {
      add_op(graph, *graph.op(user.magic), ops);
      return;
    }
  }
}

std::vector<SuspectOp> Damage::ops() const {
  std::vector<SuspectOp> found;
  for (const graph::Node node : nodes) {
    add_suspect(*bad.graph, node, found);
  }
  return found;
}

}  // namespace ptodiag::analyse
