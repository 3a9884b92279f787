#include "analyse/analysers.hpp"
#include "analyse/graphs/compiler_bug.hpp"
#include "analyse/graphs/judge.hpp"
#include "graph/structure.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

namespace ptodiag::analyse {
namespace {

using graph::FunctionDumps;
using graph::PlacedOp;

/// "f_PATH0_hiddenfunc_5" and "f_PATH0_hiddenfunc_8" may be one function in two runs.
std::string unnumbered(const std::string& function) {
  static const Pattern serial(R"((idx|loop)_\d+|_\d+\z)");
  return serial.replace_all(function, "");
}

/// The same function in the other run: of several with its name, the one in the same place among them.
const FunctionDumps* twin_of(const FunctionDumps& function, const graph::Dumps& own,
                             const graph::Dumps& other) {
  const auto is_alike = [name = unnumbered(function.name)](const FunctionDumps& each) {
    return unnumbered(each.name) == name;
  };
  auto earlier = std::count_if(own.functions().data(), &function, is_alike);
  const auto found = std::ranges::find_if(
      other.functions(), [&](const FunctionDumps& each) { return is_alike(each) && earlier-- == 0; });
  return found == other.functions().end() ? nullptr : &*found;
}

Text listed(const std::vector<PlacedOp>& ops) {
  constexpr std::size_t k_shown = 3;
  std::vector<std::string> shown;
  for (const PlacedOp& each : std::span(ops).first(std::min(ops.size(), k_shown))) {
    shown.push_back(shorten(graph::describe(*each.piece->graph, *each.op), 140));
  }
  return ops.empty()
             ? "-"
             : join(shown, "; ") + (ops.size() > k_shown ? "; +" + std::to_string(ops.size() - k_shown) : "");
}

/// Where the first odd op has a near twin, the field in which they differ. Otherwise the ops themselves.
Text describe_difference(const graph::StructuralDifference& difference) {
  constexpr std::ptrdiff_t k_near = 4;
  for (const PlacedOp& other :
       difference.only_first.empty() ? std::vector<PlacedOp>() : difference.only_second) {
    const PlacedOp& own = difference.only_first.front();
    const graph::Fields bad = portable_fields(*own.piece->graph, *own.op);
    const graph::Fields good = portable_fields(*other.piece->graph, *other.op);
    const auto [here, there] = std::ranges::mismatch(bad, good);
    const auto is_odd = [&](const graph::Attribute& field) { return std::ranges::count(good, field) == 0; };
    if (own.op->opcode == other.op->opcode && here != bad.end() && there != good.end() &&
        here->name == there->name && difference.only_first.size() == difference.only_second.size() &&
        std::ranges::count_if(bad, is_odd) <= k_near) {
      return say("culprit.baseline_fields", {{"node", own.op->label()},
                                             {"field", here->name},
                                             {"bad", shorten(here->value, 120)},
                                             {"good", shorten(there->value, 120)}});
    }
  }
  return say("culprit.baseline_only",
             {{"bad", listed(difference.only_first)}, {"good", listed(difference.only_second)}});
}

/// Where two compilations of one function part.
struct Parting {
  graph::DumpPoint moment;
  Text differences;              ///< Empty when the pass failed and left no graph.
  std::optional<Damage> damage;  ///< For a pass's After.
};

std::optional<Parting> find_parting(const FunctionDumps& bad, const FunctionDumps& good,
                                    const Inquiry& inquiry) {
  for (std::size_t index = 0; index < bad.passes.size() && !inquiry.context.stop_requested(); ++index) {
    const std::string& name = bad.passes[index].name;
    const graph::PassDumps* twin = good.pass(name);
    const bool fails_here =
        index + 1 == bad.passes.size() && (bad.is_unfinished() || name == inquiry.so_far.pass);
    for (const graph::Side side : {graph::Side::before, graph::Side::after}) {
      if (twin == nullptr || twin->on(side).empty() || bad.passes[index].on(side).empty() ||
          (side == graph::Side::before && index > 0)) {
        continue;
      }
      const auto own = graph::load_state({&bad, index, side});
      const auto other =
          graph::load_state({&good, static_cast<std::size_t>(twin - good.passes.data()), side});
      const auto difference = own && other ? compare_structure(*own, *other) : graph::StructuralDifference();
      if (difference.empty()) {
        continue;
      }
      Parting parting{own->moment, describe_difference(difference)};
      const auto given =
          side == graph::Side::after ? graph::load_state({&bad, index, graph::Side::before}) : failed({});
      const graph::LoadedGraph& piece =
          difference.only_first.empty() ? own->pieces.front() : *difference.only_first.front().piece;
      if (given && given->origin_of(piece.leaf()) != nullptr && !piece.graph->ops().empty()) {
        const graph::Op& op =
            difference.only_first.empty() ? piece.graph->ops().back() : *difference.only_first.front().op;
        parting.damage = {.text = say("culprit.baseline_differs", {{"differences", parting.differences}}),
                          .rule = say("culprit.baseline_rule"),
                          .nodes = {graph::Node::op(op.magic)},
                          .count = 1,
                          .passes = {name},
                          .good = *given->origin_of(piece.leaf()),
                          .bad = piece};
      }
      return parting;
    }
    if (fails_here && twin != nullptr && !twin->after.empty()) {
      return Parting{{&bad, index, graph::Side::after}};
    }
  }
  return std::nullopt;
}

Claim remark(const Text& text) {
  Claim claim{.basis = Basis::experiment};
  claim.add_to_summary(text);
  return claim;
}

Claim judge_parting(const Parting& parting, const Inquiry& inquiry) {
  const std::string& pass = parting.moment.pass().name;
  if (parting.moment.side == graph::Side::before) {
    return remark(say("culprit.baseline_from_start", {{"differences", parting.differences}}));
  }
  Claim claim = parting.damage ? convict(*parting.damage, inquiry)
                               : remark(say("culprit.baseline_stops", {{"pass", pass}}));
  claim.basis = Basis::experiment;
  if (!parting.damage) {
    claim.bearing = Bearing::direct;
    claim.suspect = {knowledge::Fault::compiler, pass};
    add_remedy(nullptr, inquiry, claim);
  }
  if (inquiry.so_far.culprit_pass == pass) {  // The run alone has shown it, and its account stands.
    return {.basis = claim.basis,
            .bearing = Bearing::direct,
            .suspect = claim.suspect,
            .details = {
                {say("culprit.baseline_title"), parting.damage ? parting.differences : claim.adds.summary}}};
  }
  return claim;
}

}  // namespace

Claims compare_baseline(const Inquiry& inquiry) {
  const graph::Dumps* baseline = inquiry.run.baseline();
  const graph::Dumps& dumps = inquiry.run.dumps();
  if (baseline == nullptr || !inquiry.is_first) {
    return {};
  }
  const FunctionDumps* failing = dumps.failing_function(inquiry.so_far.function);
  if (failing == nullptr || twin_of(*failing, dumps, *baseline) == nullptr) {
    return {remark(say(failing == nullptr ? "culprit.baseline_no_dumps" : "culprit.baseline_other_kernel"))};
  }
  std::optional<Parting> earliest;
  for (const FunctionDumps& function : dumps.functions()) {
    const FunctionDumps* twin = twin_of(function, dumps, *baseline);
    const auto parting = twin != nullptr ? find_parting(function, *twin, inquiry) : std::nullopt;
    if (parting && (!earliest || parting->moment.passes_done() < earliest->moment.passes_done())) {
      earliest = parting;
    }
  }
  return {earliest ? judge_parting(*earliest, inquiry) : remark(say("culprit.baseline_same"))};
}

}  // namespace ptodiag::analyse
