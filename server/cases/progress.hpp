#pragma once

#include "cases/case.hpp"
#include "support/text.hpp"

#include <string>
#include <vector>

namespace ptodiag::cases {

struct Checkpoint {
  std::string name;
  bool is_passed = false;
  Text missing;     ///< Why not.
  Text experiment;  ///< What would bring the evidence that it lacks, if that is known.
};

struct StepRecord {
  std::string step;
  std::vector<Checkpoint> checkpoints;
  std::string digest;  ///< Of the step's result, to tell whether doing it again brought anything new.
};

/// A failed checkpoint sent the workflow back to an earlier step.
struct Return {
  std::string checkpoint;
  std::string to_step;
  Text missing;
  Text experiment;
  Text action;  ///< What doing that step again achieved. Empty until it has been done.
};

/// How far a case is through its workflow. Stored as workflow.json.
struct Progress {
  std::string workflow;
  std::string next_step;  ///< Empty when it has finished.
  std::vector<StepRecord> steps;
  std::vector<Return> returns;
};

/// Empty for a case that has begun no workflow.
Result<Progress> load_progress(const Case& subject);
Result<> store_progress(const Case& subject, const Progress& progress);

}  // namespace ptodiag::cases
