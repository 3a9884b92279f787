#pragma once

// When to probe, and what to make of a probe. Nothing here runs or stores anything.

#include "cases/manifest.hpp"
#include "triage/failure.hpp"

#include <string>

namespace ptodiag::search {

/// What a case's subject shows.
struct Symptoms {
  bool has_failed = false;
  triage::Failure failure;  ///< The first; an empty one when the run is inconclusive.
  bool has_dumps = false;
  std::string unfinished_pass;  ///< It left no After dump.

  const std::string& running_pass() const { return failure.pass.empty() ? unfinished_pass : failure.pass; }
};

/// Whether that way of probing could tell more, and has not been tried on this subject.
bool lacks_switches(const Symptoms& symptoms, const cases::Manifest& manifest);
bool lacks_debugger(const Symptoms& symptoms, const cases::Manifest& manifest);

/// How long a run under gdb is given.
int debugger_seconds(const Symptoms& symptoms, const cases::Manifest& manifest);

struct Judgement {
  Text result;              ///< For the attempt's record.
  bool tells_more = false;  ///< Its run should become the subject.
};

/// Of a run with more checks on, which failed as `seen`.
Judgement judge_switches(const Symptoms& symptoms, const triage::Failure& seen,
                         const cases::Attempt& attempt);

/// Of a run under gdb or with added code. Evidence from a run that went wrong in another pass, or only ran
/// out of time, is not about this case.
Judgement judge_evidence(const Symptoms& symptoms, const triage::Failure& seen, const cases::Attempt& attempt,
                         bool has_evidence);

}  // namespace ptodiag::search
