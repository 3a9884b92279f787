#include "analyse/graphs/judge.hpp"

#include "analyse/graphs/compiler_bug.hpp"
#include "analyse/graphs/pictures.hpp"
#include "graph/catalog.hpp"
#include "graph/describe.hpp"
#include "graph/reader.hpp"
#include "support/lists.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <ranges>

namespace ptodiag::analyse {
namespace {

using graph::Node;
using knowledge::Category;
using knowledge::Fault;

/// The nodes as that dump has them, with each field that differs in `other`.
Citation cite_graph(const graph::LoadedGraph& piece, const std::vector<Node>& nodes,
                    const graph::Graph* other = nullptr) {
  constexpr std::size_t k_max_lines = 4;
  std::vector<std::string> lines;
  for (const Node node : nodes) {
    if (!piece.graph->has(node) || lines.size() == k_max_lines) {
      continue;
    }
    std::string line = graph::describe(*piece.graph, node);
    for (const auto& change :
         other != nullptr ? diff_node(*other, *piece.graph, node) : std::vector<graph::Change>()) {
      if (change.kind == graph::Change::Kind::changed) {
        line += "; " + change.field + " = " + (change.after.empty() ? "(none)" : change.after);
      }
    }
    lines.push_back(shorten(line, 240));
  }
  return {Citation::Kind::graph, {piece.path.string()}, join(lines, "\n")};
}

Link rule_of(const Damage& damage) {
  if (damage.invariant != nullptr) {
    return {damage.invariant->rule(), {{Citation::Kind::knowledge, {std::string(damage.invariant->id)}}}};
  }
  if (!damage.rule.empty()) {
    return {damage.rule, {{Citation::Kind::knowledge, {"same-values"}}}};
  }
  const bool is_growth =
      damage.change->field == "raw_shape" && graph::may_change(damage.passes.front(), "padding");
  return {say(is_growth ? "culprit.padding_rule" : "culprit.change_rule",
              {{"pass", damage.passes.front()}, {"field", replace_all(damage.change->field, "#", "")}}),
          {{Citation::Kind::knowledge, {"unexpected-change"}}}};
}

Text instances_of(const Damage& damage) {
  return sentences(
      {damage.text, damage.count > 1 ? say("culprit.more", {{"count", damage.count - 1}}) : Text()});
}

/// The state and the rule of the chain, and the place before and after.
void show(const Damage& damage, const char* message, Claim& claim) {
  const Text passes = list_of({damage.passes.begin(), damage.passes.end()});
  const graph::Graph* before = damage.good.graph.get();
  Link& state = claim.says.state;
  state.text = say(message, {{"pass", passes}, {"damage", instances_of(damage)}});
  claim.says.rule = rule_of(damage);
  if (before != nullptr) {
    state.evidence.push_back(cite_graph(damage.good, damage.nodes, damage.bad.graph.get()));
    Picture picture = draw(say("culprit.last_good", {{"file", damage.good.path.filename().string()}}),
                           damage.nodes, *before, damage.bad.graph.get(), true);
    if (!picture.nodes.empty()) {
      claim.pictures.push_back(std::move(picture));
    }
  }
  state.evidence.push_back(cite_graph(damage.bad, damage.nodes, before));
  claim.pictures.push_back(draw(say("culprit.first_bad", {{"file", damage.bad.path.filename().string()}}),
                                damage.nodes, *damage.bad.graph, before));
}

Claim convict_of_damage(const Damage& damage, bool is_tied, const Finding& finding) {
  const std::string& pass = damage.passes.front();
  Claim claim{.basis = Basis::invariant,
              .bearing = is_tied ? Bearing::direct : Bearing::plausible,
              .suspect = {Fault::compiler, pass}};
  show(damage, "culprit.state", claim);
  const TextArgs args{
      {"pass", pass}, {"damage", damage.text}, {"reporter", finding.pass.empty() ? "CodeGen" : finding.pass}};
  const bool is_noticed_later =
      finding.pass != pass && (!finding.pass.empty() || finding.component == knowledge::Component::codegen);
  claim.says.summary =
      sentences({say("culprit.summary", args), is_noticed_later ? say("culprit.noticed", args) : Text()});
  return claim;
}

/// The user's sg_set_scope decides which ops share a subgraph, and only text dumps show it.
bool may_follow_from_scopes(const Damage& damage) {
  if (damage.invariant == nullptr ||
      (damage.invariant->id != "subgraph-cycle" && damage.invariant->id != "one-core") ||
      damage.passes.front() != "GraphPartition") {
    return false;
  }
  const auto text = graph::read_graph(damage.bad.dump->text);
  return text && std::ranges::any_of(text->ops(), [](const graph::Op& op) { return op.scope >= 0; });
}

Claim judge_damage(const Blame& blame, const Finding& finding) {
  const Damage& damage = *blame.cause;
  const bool is_alone = damage.passes.size() == 1 && !damage.follows_gap && blame.rivals.empty();
  if (is_alone && (blame.is_tied || !blame.starts_unsound) && !may_follow_from_scopes(damage)) {
    return convict_of_damage(damage, blame.is_tied, finding);
  }
  Claim claim{.basis = Basis::invariant};
  if (damage.good.graph == nullptr && damage.passes.empty() && blame.starts_at_first_pass) {
    claim.suspect.fault = Fault::user;
    claim.bearing = Bearing::plausible;
    show(damage, "culprit.in_input", claim);
    return claim;
  }
  show(damage, damage.passes.empty() ? "culprit.before_dumps" : "culprit.undecided", claim);
  claim.suspect.candidates = damage.passes;
  std::ranges::copy(blame.rivals, std::back_inserter(claim.suspect.candidates));
  if (damage.follows_gap || damage.passes.empty()) {
    claim.would_settle.push_back({say("culprit.need_all_dumps"), say("culprit.get_dumps"), Followup::rerun});
  }
  return claim;
}

/// The pass that ran and should have set an attribute which the failure misses and no op has.
const graph::OwnedAttribute* neglected_attribute(const Blame& blame, const Clue& clue) {
  for (const graph::OwnedAttribute& attribute : graph::owned_attributes()) {
    const auto has_run = [&](const PassStep& step) {
      return step.name == attribute.pass && step.is_finished;
    };
    const auto has_it = [&](const graph::LoadedGraph& piece) {
      return std::ranges::any_of(piece.graph->ops(),
                                 [&](const graph::Op& op) { return op.attribute(attribute.name); });
    };
    if (clue.references.mentions(attribute.name) && std::ranges::any_of(blame.timeline, has_run) &&
        std::ranges::none_of(blame.last.pieces, has_it)) {
      return &attribute;
    }
  }
  return nullptr;
}

/// The graph in which the failure happened, as evidence for whatever the state is said to be.
Claim show_scene(const Blame& blame, const Clue& clue) {
  const std::vector<graph::NodeId> spots =
      blame.named.empty() ? clue.references.resolve_subgraphs(blame.last) : blame.named;
  const graph::LoadedGraph& piece =
      spots.empty() ? blame.last.pieces.front() : *blame.last.piece(spots.front().leaf);
  std::vector<Node> nodes;
  for (const graph::NodeId& spot : spots) {
    if (spot.leaf == piece.leaf()) {
      nodes.push_back(spot.node);
    }
  }
  Claim claim;
  if (!nodes.empty()) {
    claim.pictures.push_back(
        draw(say("culprit.scene", {{"file", piece.path.filename().string()}}), nodes, *piece.graph));
    claim.says.state.text = say("culprit.names", {{"node", graph::describe(*piece.graph, nodes.front())}});
  } else if (blame.last.is_sound()) {
    claim.says.state.text = say("culprit.sound", {{"function", blame.last.moment.function->name}});
  }
  claim.adds.state.evidence = {cite_graph(piece, nodes)};
  return claim;
}

/// The message that says why an error on a sound graph is the reporting pass's own doing, or null.
const char* own_error(const Blame& blame, const Clue& clue, const Finding& finding, bool has_whole_input) {
  if (finding.mode != FailureMode::error || finding.category == Category::config ||
      finding.category == Category::capacity) {
    return nullptr;
  }
  const auto is_post_check = [](const auto& error) { return contains(error.message, "PostRun pass"); };
  const graph::DumpPoint& last = blame.last.moment;
  if (last.side == graph::Side::after && last.pass().name == finding.pass &&
      std::ranges::any_of(finding.cascade, is_post_check)) {
    return "culprit.failed_own_check";
  }
  // ExpandFunction only spells out what the user's ops ask for, and the leaves' passes meet the user's sizes.
  const graph::LoadedGraph* whole = blame.last.piece(graph::k_main);
  if (!has_whole_input || whole == nullptr || finding.pass == "ExpandFunction") {
    return nullptr;
  }
  if (finding.category == Category::cycle) {
    return graph::may_change(finding.pass, "inputs") ? "culprit.made_cycle" : nullptr;
  }
  const auto& ops = clue.references.spelled_ops();
  return !ops.empty() && whole->graph->op(ops.front().magic) == nullptr ? "culprit.made_op" : nullptr;
}

/// An op's own checks run as it is made: for the user's ops in the front end, and for their tiles in
/// ExpandFunction. In any other pass, they are about an op that the pass is making.
bool fails_on_own_op(const Blame& blame, const Finding& finding) {
  const bool is_check_of_op = finding.code.starts_with("FC") && finding.mode == FailureMode::error;
  return is_check_of_op && !finding.pass.empty() && finding.pass != "ExpandFunction" &&
         blame.last.is_sound() && blame.last.moment.function->is_unfinished();
}

Claim judge_sound_graph(const Blame& blame, const Clue& clue, const Finding& finding) {
  const graph::FunctionDumps& function = *blame.last.moment.function;
  const bool has_whole_input = function.is_unfinished() && function.passes.back().name == finding.pass &&
                               blame.last.moment.passes_done() + 1 == function.passes.size();
  const bool is_sound = blame.last.is_sound() && !blame.starts_unsound;
  const auto* neglected =
      finding.category == Category::missing_attribute ? neglected_attribute(blame, clue) : nullptr;

  const auto blame_pass_itself = [](const std::string& pass, const Text& why) {
    Claim claim{
        .basis = Basis::elimination, .bearing = Bearing::plausible, .suspect = {Fault::compiler, pass}};
    claim.says.state.text = why;
    return claim;
  };
  if (finding.mode == FailureMode::crash && has_whole_input && is_sound) {
    Claim claim = blame_pass_itself(
        finding.pass, say("culprit.crashed_on_sound", {{"pass", finding.pass}, {"function", function.name}}));
    claim.add_to_summary(say("culprit.own_crash", {{"pass", finding.pass}}));
    return claim;
  }
  if (neglected != nullptr && is_sound) {
    Claim claim = blame_pass_itself(
        neglected->pass, say("culprit.never_set", {{"pass", neglected->pass}, {"name", neglected->name}}));
    claim.says.summary = claim.says.state.text;
    return claim;
  }
  if (const char* why = is_sound ? own_error(blame, clue, finding, has_whole_input) : nullptr) {
    Claim claim = blame_pass_itself(finding.pass, say(why, {{"pass", finding.pass}}));
    claim.add_to_summary(claim.says.state.text);
    return claim;
  }
  Claim claim{.basis = Basis::elimination};
  if (!finding.pass.empty()) {
    claim.suspect.candidates = {finding.pass};
  }
  for (const graph::Event& event : blame.history | std::views::reverse) {
    if (function.pass(event.pass) != nullptr) {
      claim.suspect.candidates.push_back(event.pass);
    }
  }
  if (finding.category == Category::cycle && is_sound) {
    claim.adds.state.text = say("culprit.no_dumped_cycle");
  }
  return claim;
}

}  // namespace

Claim convict(const Damage& damage, const Inquiry& inquiry) {
  Claim claim = convict_of_damage(damage, true, inquiry.so_far);
  claim.ops = damage.ops();
  add_remedy(&damage, inquiry, claim);
  return claim;
}

Claims judge_graphs(const Blame& blame, const Clue& clue, const Inquiry& inquiry) {
  const Finding& finding = inquiry.so_far;
  // Many working kernels break some invariant as written. Such a flaw counts only if the error leads to it.
  const bool is_beside_the_point = blame.cause && blame.cause->passes.empty() && blame.starts_at_first_pass &&
                                   !blame.is_tied && finding.mode == FailureMode::error;
  Claims claims;
  if (!blame.cause && fails_on_own_op(blame, finding)) {
    claims = {{.basis = Basis::invariant,
               .bearing = Bearing::plausible,
               .suspect = {Fault::compiler, finding.pass}},
              show_scene(blame, clue)};
    claims[0].says.state.text = say("culprit.check_on_own_op", {{"pass", finding.pass}});
    claims[0].add_to_summary(claims[0].says.state.text);
  } else if (blame.cause && !is_beside_the_point) {
    claims = {judge_damage(blame, finding)};
  } else if (finding.fault == Fault::user) {
    claims = {show_scene(blame, clue)};  // Nothing contradicts the rule.
  } else {
    claims = {judge_sound_graph(blame, clue, finding), show_scene(blame, clue)};
  }
  if (Claim& claim = claims.front(); !claim.suspect.pass.empty()) {
    add_remedy(blame.cause && !is_beside_the_point ? &*blame.cause : nullptr, inquiry, claim);
  }
  return claims;
}

}  // namespace ptodiag::analyse
