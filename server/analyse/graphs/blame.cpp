#include "analyse/graphs/blame.hpp"

#include "graph/describe.hpp"

#include <algorithm>
#include <future>
#include <map>
#include <utility>

namespace ptodiag::analyse {
namespace {

using graph::DamageKind;
using graph::Node;
using graph::Proximity;
using graph::State;

/// How well a piece of damage explains the failure on its own.
enum class Strength {
  none,
  stray_change,  ///< An unexpected change, and a failure that names nothing.
  loose,         ///< An invariant that stays broken, or an unexpected change near what is named.
  named_change,
  named_violation,
};

Strength strength_of(const Damage& damage, const Clue& clue, bool names_nodes) {
  const bool is_of_kind = clue.damage_kind == DamageKind::other || clue.damage_kind == damage.damage_kind();
  if (damage.is_repaired || (clue.needs_tie && damage.proximity == Proximity::none) ||
      (clue.needs_invariant && damage.invariant == nullptr) ||
      (clue.is_usually_users && (damage.proximity != Proximity::direct || !is_of_kind))) {
    return Strength::none;
  }
  if (damage.invariant != nullptr) {
    return damage.proximity == Proximity::none ? Strength::loose : Strength::named_violation;
  }
  if (damage.proximity != Proximity::none && is_of_kind) {
    return damage.proximity == Proximity::direct ? Strength::named_change : Strength::loose;
  }
  return names_nodes || !is_of_kind ? Strength::none : Strength::stray_change;
}

/// Whether the node has the value again that it had before the change.
bool is_undone(const graph::Change& change, const graph::LoadedGraph& later) {
  const graph::Graph* graph = later.graph.get();
  if (graph == nullptr || !graph->has(change.node)) {
    return false;
  }
  const graph::Fields fields = change.node.is_op() ? fields_of(*graph->op(change.node.magic))
                                                   : fields_of(*graph->tensor(change.node.magic));
  const auto field = std::ranges::find(fields, change.field, &graph::Attribute::name);
  return change.before == (field == fields.end() ? "" : field->value);
}

/// Whether each of the node's on-chip buffers is just a tile that an op had as it came out of ExpandFunction.
bool is_as_tiled(Node node, const graph::Graph& last, const graph::Graph& tiled) {
  return std::ranges::all_of(node.is_op() ? last.neighbours(node) : std::vector{node}, [&](Node each) {
    const graph::Tensor& buffer = *last.tensor(each.magic);
    const auto makes_its_like = [&](const graph::Op& op) {
      const graph::Tensor* const tile = op.outputs.empty() ? nullptr : tiled.tensor(op.outputs.front());
      return op.opcode != "ASSEMBLE" && tile != nullptr && tile->shape == buffer.raw_shape &&
             tile->dtype == buffer.dtype;
    };
    return !graph::is_on_chip(buffer.memory) || std::ranges::any_of(tiled.ops(), makes_its_like);
  });
}

/// The last state of a large function, if two of its dumps show that an overflow is the tile's own: the graph
/// is sound, and what the error names is as large as a tile. The other dumps then need not be read.
std::optional<State> overflowing_as_tiled(const graph::FunctionDumps& function, const Clue& clue) {
  constexpr std::uint64_t k_large_dump_bytes = 4 << 20;
  const auto tiling =
      std::ranges::find(function.passes, name_of(graph::Stage::tiled), &graph::PassDumps::name);
  if (!clue.is_usually_users || clue.damage_kind != DamageKind::size || tiling == function.passes.end() ||
      tiling->after.empty() || Fingerprint::of(tiling->after.front().path()).size < k_large_dump_bytes) {
    return std::nullopt;
  }
  auto coming =
      std::async(std::launch::async, graph::load_state,
                 graph::DumpPoint{&function, static_cast<std::size_t>(tiling - function.passes.begin()),
                                  graph::Side::after});
  auto last = graph::load_state(graph::DumpPoint::last_of(function));
  const auto tiled = coming.get();
  const auto named =
      last && tiled && last->is_sound() ? clue.references.resolve(*last) : std::vector<graph::NodeId>();
  const auto is_unchanged = [&](const graph::NodeId& spot) {
    return is_as_tiled(spot.node, *last->piece(spot.leaf)->graph, *tiled->pieces.front().graph);
  };
  return !named.empty() && std::ranges::all_of(named, is_unchanged) ? std::optional(std::move(*last))
                                                                    : std::nullopt;
}

class Tracer {
public:
  Tracer(const graph::FunctionDumps& function, const Clue& clue) : m_clue(clue) {
    for (const graph::PassDumps& pass : function.passes) {
      m_blame.timeline.push_back({pass.name, !pass.after.empty()});
    }
  }

  /// Takes the states last first.
  void visit(const State& state) {
    if (m_later.pieces.empty()) {
      start(state);
    } else {
      record(state);
      weigh(find_damage(&state, m_later, m_clue, m_named, m_implicated), state.moment.passes_done());
      m_named.follow(m_later, state);
      m_implicated.follow(m_later, state);
    }
    for (const graph::Invariant& invariant : graph::all_invariants()) {
      if (invariant.holds_at(state.moment.phase().stage) && !state.breaks(invariant)) {
        m_next_kept[&invariant] = state.moment.passes_done();
      }
    }
    m_later = state;
  }

  Blame finish() && {
    if (!m_later.pieces.empty()) {
      m_blame.starts_unsound = !m_later.is_sound();
      m_blame.starts_at_first_pass = m_later.moment.passes_done() == 0 && m_later.moment.pass().number == 0;
      weigh(find_damage(nullptr, m_later, m_clue, m_named, m_implicated), 0);
    }
    if (m_history) {
      m_blame.history = m_history->events();
    }
    return std::move(m_blame);
  }

private:
  void start(const State& last) {
    m_blame.last = last;
    m_blame.named = m_clue.references.resolve(last);
    m_named = graph::Focus(last, m_blame.named);
    if (!m_blame.named.empty()) {
      m_history.emplace(m_blame.named.front());
    }
  }

  void record(const State& earlier) {
    if (m_history) {
      m_history->record(earlier, m_later);
    }
    if (graph::passes_between(earlier.moment, m_later.moment).size() == 1 &&
        !graph::has_undumped_passes(earlier.moment, m_later.moment)) {
      m_blame.timeline.at(earlier.moment.passes_done()).changed_graph =
          !graph::is_unchanged(earlier, m_later);
    }
  }

  /// By the failure, or by the pass that did the damage which is the cause so far.
  bool is_undone_in_time(const graph::Change& change) const {
    if (change.field == graph::k_consumers) {
      return std::ranges::none_of(m_blame.last.pieces, [&](const graph::LoadedGraph& piece) {
        return is_wasted(*piece.graph, change.node.magic);
      });
    }
    const auto undoes = [&](const graph::LoadedGraph& piece) { return is_undone(change, piece); };
    return std::ranges::any_of(m_blame.last.pieces, undoes) || (m_blame.cause && undoes(m_blame.cause->good));
  }

  /// A tensor that nothing writes becomes an incast of its leaf, where no invariant sees it any more.
  bool is_only_hidden(const Damage& damage) const {
    const Node node = damage.nodes.front();
    const auto has_it = [&](const graph::LoadedGraph& piece) { return piece.graph->has(node); };
    const auto writes_it = [&](const graph::LoadedGraph& piece) {
      return !piece.graph->producers(node.magic).empty();
    };
    return !node.is_op() && !writes_it(damage.bad) &&
           damage.bad.graph->tensor(node.magic)->role != graph::Tensor::Role::incast &&
           std::ranges::any_of(m_blame.last.pieces, has_it) &&
           std::ranges::none_of(m_blame.last.pieces, writes_it);
  }

  /// `given` is the number of passes done in the state that the damaging pass was given.
  void weigh(std::vector<Damage> found, std::size_t given) {
    Damage* best = nullptr;
    Strength best_strength = Strength::none;
    for (Damage& damage : found) {
      const auto kept = m_next_kept.find(damage.invariant);
      damage.is_repaired = damage.change ? is_undone_in_time(*damage.change)
                                         : kept != m_next_kept.end() && !is_only_hidden(damage);
      Strength strength = strength_of(damage, m_clue, !m_blame.named.empty());

      // A pass that was given a damaged graph cannot be convicted for what it made of it.
      const bool was_handed_on =
          m_blame.cause &&
          (!damage.is_repaired || (kept != m_next_kept.end() && kept->second > m_cause_given));
      if (was_handed_on && damage.leads_on) {
        strength = std::max(strength, m_strength);
      } else if (was_handed_on && damage.invariant != nullptr && strength < m_strength) {
        add_rivals(damage);
      }
      if (strength > best_strength) {
        best = &damage;
        best_strength = strength;
      }
    }
    if (best != nullptr && best_strength >= m_strength) {
      adopt(std::move(*best), best_strength, given);
    }
  }

  void adopt(Damage damage, Strength strength, std::size_t given) {
    if (strength > m_strength || damage.leads_on) {
      m_blame.rivals.clear();
    } else if (damage.change) {
      add_rivals(*m_blame.cause);  // Two unrelated changes, and nothing to choose between them.
    }
    m_blame.is_tied = damage.proximity != Proximity::none || (damage.leads_on && m_blame.is_tied);
    std::vector<graph::NodeId> spots;
    spots.reserve(damage.nodes.size());
    for (const Node node : damage.nodes) {
      spots.push_back({damage.bad.leaf(), node});
    }
    m_implicated = graph::Focus(m_later, spots);
    m_blame.cause = std::move(damage);
    m_strength = strength;
    m_cause_given = given;
  }

  /// Damage in the first dump has no pass, but stands in the way of a conviction all the same.
  void add_rivals(const Damage& damage) {
    const std::vector<std::string>& passes = damage.passes.empty() ? m_blame.cause->passes : damage.passes;
    m_blame.rivals.insert(m_blame.rivals.end(), passes.begin(), passes.end());
  }

  const Clue& m_clue;
  Blame m_blame;
  State m_later;
  graph::Focus m_named;
  graph::Focus m_implicated;  ///< The nodes of the cause so far.
  std::optional<graph::History> m_history;
  Strength m_strength = Strength::none;
  std::size_t m_cause_given = 0;
  /// For each invariant, the passes done at the earliest state seen so far that keeps it.
  std::map<const graph::Invariant*, std::size_t> m_next_kept;
};

}  // namespace

Result<Blame> assign_blame(const graph::FunctionDumps& function, const Clue& clue, const Context& context) {
  Tracer tracer(function, clue);
  if (const auto last = overflowing_as_tiled(function, clue)) {
    tracer.visit(*last);
    return std::move(tracer).finish();
  }
  const auto visit = [&](const State& state) { tracer.visit(state); };
  TRY_ASSIGN(std::vector<Text> unreadable, graph::walk_back(function, visit, context));
  Blame blame = std::move(tracer).finish();
  blame.unreadable = std::move(unreadable);
  return blame;
}

}  // namespace ptodiag::analyse
