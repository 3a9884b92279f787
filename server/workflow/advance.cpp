#include "workflow/advance.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace ptodiag::workflow {
namespace {

using cases::Checkpoint;
using cases::Progress;
using cases::Return;
using cases::StepRecord;

Result<StepRecord> perform(const Step& step, const StepRunner& run) {
  const Result<StepResult> result = run(step);
  if (!result) {
    if (!step.is_optional || result.error().kind == Error::Kind::cancelled) {
      return Unexpected(result.error());
    }
    return StepRecord{.step = step.id,
                      .checkpoints = {{.name = step.tool, .missing = result.error().message}}};
  }
  StepRecord record{.step = step.id, .digest = result->digest};
  for (const Gate& gate : step.gates) {
    const auto reported = std::ranges::find(result->checkpoints, gate.checkpoint, &Checkpoint::name);
    if (reported == result->checkpoints.end()) {
      return bad_input(
          say("workflow.unknown_checkpoint",
              {{"place", step.defined_at.str()}, {"tool", step.tool}, {"checkpoint", gate.checkpoint}}));
    }
    record.checkpoints.push_back(*reported);
  }
  return record;
}

/// Stores the step's record, and returns whether it differs from the one that it replaces.
bool remember(const StepRecord& record, Progress& progress) {
  const auto earlier = std::ranges::find(progress.steps, record.step, &StepRecord::step);
  if (earlier == progress.steps.end()) {
    progress.steps.push_back(record);
    return true;
  }
  return std::exchange(*earlier, record).digest != record.digest;
}

std::optional<Return> reason_to_return(const Workflow& workflow, const Step& step, const StepRecord& record,
                                       const Progress& progress) {
  for (const Gate& gate : step.gates) {
    const auto checkpoint = std::ranges::find(record.checkpoints, gate.checkpoint, &Checkpoint::name);
    if (checkpoint != record.checkpoints.end() && !checkpoint->is_passed && !gate.back_to.empty() &&
        std::ranges::count(progress.returns, gate.checkpoint, &Return::checkpoint) < workflow.max_returns) {
      return Return{.checkpoint = gate.checkpoint,
                    .to_step = gate.back_to,
                    .missing = checkpoint->missing,
                    .experiment = checkpoint->experiment};
    }
  }
  return std::nullopt;
}

std::string step_with(const Workflow& workflow, const std::string& checkpoint) {
  const auto found = std::ranges::find_if(workflow.steps, [&](const Step& step) {
    return std::ranges::find(step.gates, checkpoint, &Gate::checkpoint) != step.gates.end();
  });
  return found == workflow.steps.end() ? "" : found->id;
}

}  // namespace

Progress start(const Workflow& workflow) {
  return {.workflow = workflow.name, .next_step = workflow.steps.front().id};
}

Result<StepRecord> advance(const Workflow& workflow, Progress& progress, const StepRunner& run) {
  const Step* step = workflow.step(progress.next_step);
  if (step == nullptr) {
    return bad_input(
        say("workflow.unknown_step", {{"workflow", workflow.name}, {"step", progress.next_step}}));
  }
  TRY_ASSIGN(StepRecord record, perform(*step, run));
  const bool is_new = remember(record, progress);
  progress.next_step = step == &workflow.steps.back() ? "" : std::next(step)->id;

  if (!progress.returns.empty() && progress.returns.back().action.empty()) {
    Return& pending = progress.returns.back();
    pending.action = say(is_new ? "workflow.found_more" : "workflow.found_nothing", {{"tool", step->tool}});
    if (!is_new) {
      if (!pending.experiment.empty()) {
        pending.action =
            sentences({pending.action, say("workflow.needs_experiment", {{"how", pending.experiment}})});
      }
      progress.next_step = step_with(workflow, pending.checkpoint);
    }
  } else if (auto reason = reason_to_return(workflow, *step, record, progress)) {
    progress.next_step = reason->to_step;
    progress.returns.push_back(std::move(*reason));
  }
  return record;
}

}  // namespace ptodiag::workflow
