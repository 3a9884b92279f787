#include "analyse/analysers.hpp"
#include "analyse/graphs/blame.hpp"
#include "analyse/graphs/changed_values.hpp"
#include "analyse/graphs/judge.hpp"
#include "graph/describe.hpp"

#include <algorithm>

namespace ptodiag::analyse {
namespace {

using knowledge::Category;
using knowledge::Component;
using knowledge::Fault;

/// All that the run said about the failure. The errors that follow the root often name what it leaves out.
std::string words_of(const Finding& finding) {
  constexpr std::size_t k_telling_errors = 3;
  constexpr std::size_t k_max_bytes = 16 << 10;
  std::string words;
  for (const SuspectOp& op : finding.ops) {
    words += op.opcode + "[" + std::to_string(op.magic) + "]\n";
  }
  words += finding.message + "\n";
  words += "op " + finding.fact("op") + ". tensor " + finding.fact("tensor") + ". ";
  words += (finding.component == Component::pass ? "subgraph " : "leaf ") + finding.fact("subgraph") + ".\n";
  for (std::size_t i = 0; i < std::min(finding.cascade.size(), k_telling_errors); ++i) {
    words += finding.cascade[i].message + "\n";
  }
  // A compiler's diagnostic comes after all ops were generated, so the last of them is no clue.
  if (finding.generated_op && !finding.cause) {
    words += finding.generated_op->message;
  }
  return words.substr(0, k_max_bytes);
}

Clue clue_of(const Finding& finding) {
  Clue clue{graph::References(words_of(finding))};
  clue.is_usually_users = finding.fault == Fault::user || finding.component == Component::aicore;
  clue.needs_tie = finding.component == Component::simulation && finding.mode == FailureMode::error;
  const bool is_in_compiler =
      finding.component == Component::pass || (finding.component == Component::codegen && !finding.cause);
  clue.needs_invariant =
      !is_in_compiler || finding.mode == FailureMode::hang || finding.mode == FailureMode::killed;
  if (finding.category == Category::cycle || finding.category == Category::capacity) {
    clue.damage_kind =
        finding.category == Category::cycle ? graph::DamageKind::order : graph::DamageKind::size;
  }
  return clue;
}

/// The function that stopped in the failing pass. Another function's dumps, or an earlier run's, say nothing.
const graph::FunctionDumps* function_in_pass(const graph::Dumps& dumps, const Finding& finding) {
  const auto has_stopped_there = [&](const graph::FunctionDumps& function) {
    return finding.pass.empty() ? function.is_unfinished() : function.passes.back().name == finding.pass;
  };
  if (!finding.function.empty()) {
    // Where only some passes were dumped, its trail may end before the failing one.
    const graph::FunctionDumps* named = dumps.function(finding.function);
    return named != nullptr && (has_stopped_there(*named) || named->pass(finding.pass) == nullptr) ? named
                                                                                                   : nullptr;
  }
  const graph::FunctionDumps* likeliest = dumps.failing_function();
  if (likeliest != nullptr && has_stopped_there(*likeliest)) {
    return likeliest;
  }
  const auto& all = dumps.functions();
  const auto found = std::find_if(all.rbegin(), all.rend(), has_stopped_there);
  return found == all.rend() ? nullptr : &*found;
}

/// CodeGen does not say which function it is on: take the one that is damaged and has what the error names.
const graph::FunctionDumps* function_in_codegen(const graph::Dumps& dumps, const Clue& clue,
                                                const Finding& finding) {
  constexpr std::size_t k_max_tried = 32;
  const graph::FunctionDumps* best = dumps.failing_function(finding.function);
  const auto& all = dumps.functions();
  int best_score = 0;
  for (std::size_t tried = 0; all.size() > 1 && tried < std::min(all.size(), k_max_tried); ++tried) {
    const graph::FunctionDumps& function = all[all.size() - 1 - tried];
    if (const auto state = graph::load_state(graph::DumpPoint::last_of(function))) {
      const int score = (clue.references.resolve(*state).empty() ? 0 : 4) + (state->is_sound() ? 0 : 2) +
                        (&function == dumps.function(finding.function) ? 1 : 0);
      best = score > best_score ? &function : best;
      best_score = std::max(score, best_score);
    }
  }
  return best;
}

std::vector<SuspectOp> suspect_ops(const Blame& blame, std::vector<SuspectOp> known) {
  std::vector<SuspectOp> ops = blame.cause ? blame.cause->ops() : std::vector<SuspectOp>();
  for (const graph::NodeId& spot : blame.named) {
    add_suspect(*blame.last.piece(spot.leaf)->graph, spot.node, ops);
  }
  return ops.empty() ? std::move(known) : std::move(ops);
}

void add_history(const Blame& blame, Claim& claim) {
  constexpr std::size_t k_max_rows = 24;
  if (blame.history.empty()) {
    return;
  }
  const graph::NodeId& spot = blame.named.front();
  Detail detail{say("culprit.history", {{"node", label_of(*blame.last.piece(spot.leaf)->graph, spot.node)}})};
  detail.table.push_back({"Pass", say("culprit.history_change")});
  const std::size_t skipped = blame.history.size() - std::min(blame.history.size(), k_max_rows);
  for (std::size_t i = skipped; i < blame.history.size(); ++i) {
    detail.table.push_back({blame.history[i].pass, blame.history[i].change.str()});
  }
  claim.details.push_back(std::move(detail));
}

bool is_compiling(const Finding& finding) {
  return finding.component == Component::pass || finding.component == Component::codegen;
}

/// Whether the passes may have had a hand in it.
bool concerns_graphs(const Finding& finding) {
  return finding.fault != Fault::environment && finding.category != Category::environment &&
         (is_compiling(finding) || finding.component == Component::simulation ||
          finding.component == Component::aicore);
}

}  // namespace

Claims trace_culprit(const Inquiry& inquiry) {
  const Finding& finding = inquiry.so_far;
  const graph::Dumps& dumps = inquiry.run.dumps();
  const Clue clue = clue_of(finding);
  Claim seen{.ops = finding.ops};
  if (seen.ops.empty() && finding.fault != Fault::environment) {
    for (const graph::Op& op : clue.references.spelled_ops()) {
      seen.ops.push_back({op.magic, op.opcode, op.place.file.ends_with(".py") ? op.place : Place()});
    }
  }
  if (finding.component == Component::verify && !inquiry.run.trace().values.were_asked_for) {
    return trace_changed_values(clue, inquiry);
  }
  if (!concerns_graphs(finding)) {
    return {seen};
  }
  if (!dumps.problems().empty()) {
    seen.would_settle.push_back({dumps.problems().front(), say("culprit.get_access")});
  }
  const graph::FunctionDumps* function = finding.component == Component::pass
                                             ? function_in_pass(dumps, finding)
                                             : function_in_codegen(dumps, clue, finding);
  if (function == nullptr) {
    if (is_compiling(finding) && finding.category != Category::config) {
      seen.would_settle.push_back({say("culprit.need_dumps"), say("culprit.get_dumps"), Followup::rerun});
    }
    return {seen};
  }
  const auto blame = assign_blame(*function, clue, inquiry.context);
  if (!blame) {
    return {};  // Cancelled, which the caller checks for.
  }
  seen.timeline = blame->timeline;
  if (!blame->unreadable.empty()) {
    seen.would_settle.push_back({blame->unreadable.front(), say("culprit.get_dumps"), Followup::rerun});
  }
  Claims claims;
  // A sound graph says nothing about why the code that was made from it failed.
  if (!blame->last.pieces.empty() && (blame->cause || (is_compiling(finding) && !finding.cause))) {
    seen.ops = suspect_ops(*blame, std::move(seen.ops));
    add_history(*blame, seen);
    claims = judge_graphs(*blame, clue, inquiry);
  }
  claims.push_back(std::move(seen));
  return claims;
}

}  // namespace ptodiag::analyse
