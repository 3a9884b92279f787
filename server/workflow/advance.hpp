#pragma once

#include "cases/progress.hpp"
#include "workflow/workflow.hpp"

#include <functional>
#include <string>
#include <vector>

namespace ptodiag::workflow {

struct StepResult {
  std::vector<cases::Checkpoint> checkpoints;  ///< All that the tool reports; the workflow picks its own.
  std::string digest;
};

using StepRunner = std::function<Result<StepResult>(const Step&)>;

cases::Progress start(const Workflow& workflow);

/// Runs the next step and moves `progress` on. A failed checkpoint sends it back, at most max_returns times.
/// If the repeated step brings nothing new, the steps in between would not either, and are skipped.
/// An error of the step's tool leaves `progress` as it was.
Result<cases::StepRecord> advance(const Workflow& workflow, cases::Progress& progress, const StepRunner& run);

}  // namespace ptodiag::workflow
