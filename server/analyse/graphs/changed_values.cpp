#include "analyse/graphs/changed_values.hpp"

#include "analyse/graphs/judge.hpp"
#include "graph/describe.hpp"
#include "graph/provenance.hpp"
#include "logs/verifier_log.hpp"
#include "support/lists.hpp"
#include "support/strings.hpp"

#include <ranges>

namespace ptodiag::analyse {
namespace {

using graph::State;

/// The passes of one function between two of the verifier's verdicts.
struct Window {
  std::string function;
  std::string last_good;  ///< Empty when the first verdict is already a failure.
  std::string first_bad;
  int number = 0;      ///< Of `first_bad`.
  bool lasts = false;  ///< No later verdict is a pass.
};

/// Where the verdicts turn to failures. Those that last come first, as the verifier has false alarms at some
/// passes, which later ones take back.
std::vector<Window> failing_windows(const logs::Verdicts& verdicts) {
  std::vector<Window> windows;
  for (const auto& [function, passes] : verdicts.functions) {
    const logs::PassVerdict* previous = nullptr;
    for (const auto& [number, verdict] : passes) {
      const bool was_failing = previous != nullptr && previous->has_failed;
      if (verdict.has_failed && !was_failing) {
        windows.push_back({function, previous != nullptr ? previous->pass : "", verdict.pass, number, true});
      } else if (!verdict.has_failed && was_failing) {
        windows.back().lasts = false;
      }
      previous = &verdict;
    }
  }
  std::ranges::stable_sort(windows, {},
                           [](const Window& each) { return std::pair(!each.lasts, each.number); });
  return windows;
}

/// Of the changes that a pass made, those to the ops that the element comes through. Replaced values come
/// first, then fields that were set for the first time, and then new ops.
std::vector<graph::Change> changes_behind(const graph::Divergence& divergence, const graph::Graph& before,
                                          const graph::Graph& after) {
  std::vector<graph::Change> changes;
  graph::diff(before, after, [&](graph::Change&& change) {
    if (change.node.is_op() && (divergence.earlier_ops.contains(change.node.magic) ||
                                divergence.later_ops.contains(change.node.magic))) {
      changes.push_back(std::move(change));
    }
  });
  std::ranges::stable_sort(changes, {}, [](const graph::Change& change) {
    return std::tuple(change.kind != graph::Change::Kind::changed, change.before.empty(),
                      change.kind != graph::Change::Kind::added);
  });
  return changes;
}

std::optional<Damage> changed_provenance(const State& earlier, const State& later) {
  constexpr std::size_t k_changes_shown = 4;
  const graph::LoadedGraph* good = earlier.piece(graph::k_main);
  const graph::LoadedGraph* bad = later.piece(graph::k_main);
  // From there on, tensors share their storage without an op between them.
  if (good == nullptr || bad == nullptr || later.moment.phase().stage >= graph::Stage::prepared) {
    return std::nullopt;
  }
  const auto divergence = graph::compare_provenance(*good->graph, *bad->graph).divergence;
  if (!divergence) {
    return std::nullopt;
  }
  Damage damage{.rule = say("culprit.same_values"),
                .count = 1,
                .passes = {later.moment.pass().name},
                .good = *good,
                .bad = *bad};
  std::vector<std::string> shown;
  for (graph::Change& change : changes_behind(*divergence, *good->graph, *bad->graph)) {
    if (shown.size() < k_changes_shown) {
      shown.push_back(shorten(change.str(), 140));
      if (bad->graph->has(change.node)) {
        add_once(damage.nodes, change.node);
      }
      damage.change = damage.change.value_or(std::move(change));
    }
  }
  add_once(damage.nodes, graph::Node::tensor(divergence->output));
  const char* const how = !divergence->is_written   ? "culprit.no_longer_written"
                          : divergence->was_written ? "culprit.other_provenance"
                                                    : "culprit.newly_written";
  damage.text =
      sentences({say(how, {{"index", graph::list_text(divergence->index)},
                           {"output", bad->graph->tensor(divergence->output)->symbol}}),
                 shown.empty() ? Text() : say("culprit.on_its_way", {{"changes", join(shown, "; ")}})});
  return damage;
}

/// What the walk through a window has found, each kind where it first shows.
struct Suspects {
  std::optional<Damage> provenance;
  std::optional<Damage> lasting;      ///< A broken invariant that the verifier was then given.
  std::vector<Damage> odd_changes;    ///< Those that are not their pass's business.
  std::vector<std::string> changers;  ///< The passes that changed anything.

  std::optional<Damage> cause(const Window& window) const {
    if (lasting || provenance) {
      return lasting ? lasting : provenance;
    }
    return window.lasts && odd_changes.size() == 1 ? std::optional(odd_changes.front()) : std::nullopt;
  }
};

Suspects walk(const graph::FunctionDumps& function, const Window& window, const Clue& clue,
              const Context& context) {
  const auto index_of = [&](const std::string& name) {
    return static_cast<std::size_t>(std::ranges::find(function.passes, name, &graph::PassDumps::name) -
                                    function.passes.begin());
  };
  const std::size_t last = index_of(window.first_bad);
  const auto judged =
      last < function.passes.size() ? graph::load_state({&function, last, graph::Side::after}) : failed({});
  Suspects suspects;
  for (std::size_t pass = window.last_good.empty() ? 0 : index_of(window.last_good) + 1;
       judged && pass <= last && !suspects.provenance && !context.stop_requested(); ++pass) {
    const auto earlier = graph::load_state({&function, pass, graph::Side::before});
    const auto later = graph::load_state({&function, pass, graph::Side::after});
    bool has_changed = !earlier || !later;
    if (!has_changed) {
      graph::diff(*earlier, *later, [&](const auto&, const auto&) { has_changed = true; });
    }
    if (has_changed) {
      suspects.changers.push_back(function.passes[pass].name);
    }
    if (!has_changed || !earlier || !later) {
      continue;
    }
    suspects.provenance = changed_provenance(*earlier, *later);
    for (Damage& damage :
         find_damage(&*earlier, *later, clue, graph::Focus(*later, clue.references.resolve(*later)), {})) {
      if (damage.invariant == nullptr) {
        suspects.odd_changes.push_back(std::move(damage));
      } else if (!suspects.lasting &&
                 (judged->breaks(*damage.invariant) || damage.proximity == graph::Proximity::direct)) {
        suspects.lasting = std::move(damage);
      }
    }
  }
  return suspects;
}

/// A failure that later passes take back counts only where the dumps show the damage.
std::optional<Claim> judge_window(const Window& window, const Clue& clue, const Inquiry& inquiry) {
  const Text verdicts =
      say(window.last_good.empty() ? "culprit.first_verdict_fails" : "culprit.between_verdicts",
          {{"good", window.last_good}, {"bad", window.first_bad}});
  const graph::FunctionDumps* function = inquiry.run.dumps().function(window.function);
  const Suspects suspects = function != nullptr ? walk(*function, window, clue, inquiry.context) : Suspects();
  const std::optional<Damage> cause = suspects.cause(window);
  if (!cause && !window.lasts) {
    return std::nullopt;
  }
  Claim claim{.basis = Basis::measurement, .suspect = {.candidates = suspects.changers}};
  if (cause) {
    claim = convict(*cause, inquiry);
  } else if (function == nullptr) {
    claim.would_settle.push_back({say("culprit.need_dumps"), say("culprit.get_dumps"), Followup::rerun});
  } else {
    claim.fixes.push_back({say("culprit.narrow_filter", {{"passes", join(suspects.changers, "\", \"")}})});
  }
  claim.function = window.function;
  claim.add_to_summary(verdicts);
  if (!window.lasts) {
    claim.add_to_summary(say("culprit.hidden_later"));
  }
  return claim;
}

}  // namespace

Claims trace_changed_values(const Clue& clue, const Inquiry& inquiry) {
  const logs::Verdicts verdicts = logs::read_verdicts(inquiry.run.files(), inquiry.context);
  if (verdicts.has_tensor_graph_failed || verdicts.functions.empty()) {
    return {};
  }
  constexpr std::size_t k_max_windows = 4;
  for (const Window& window : failing_windows(verdicts) | std::views::take(k_max_windows)) {
    if (auto claim = judge_window(window, clue, inquiry)) {
      return {std::move(*claim)};
    }
  }
  Claim claim{.basis = Basis::measurement};
  claim.add_to_summary(say("culprit.passing_alarm"));
  return {claim};
}

}  // namespace ptodiag::analyse
