#include "cases/progress.hpp"

#include "cases/document.hpp"

namespace ptodiag::cases {

PTODIAG_JSON_FIELDS(Checkpoint, name, is_passed, missing, experiment)
PTODIAG_JSON_FIELDS(StepRecord, step, checkpoints, digest)
PTODIAG_JSON_FIELDS(Return, checkpoint, to_step, missing, experiment, action)
PTODIAG_JSON_FIELDS(Progress, workflow, next_step, steps, returns)

Result<Progress> load_progress(const Case& subject) {
  const fs::path file = subject.folder() / "workflow.json";
  return is_file(file) ? read_document_as<Progress>(file) : Progress();
}

Result<> store_progress(const Case& subject, const Progress& progress) {
  return write_document(subject.folder() / "workflow.json", progress);
}

}  // namespace ptodiag::cases
