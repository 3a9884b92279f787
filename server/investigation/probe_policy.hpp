#pragma once

// When to probe, and what to make of a probe. Nothing here runs or stores anything.

#include "cases/manifest.hpp"
#include "diagnosis/finding.hpp"

#include <string>

namespace ptodiag::investigation {

/// What a case's subject shows.
struct Known {
  diagnosis::Diagnosis diagnosis;
  bool has_dumps = false;
  std::string unfinished_pass;  ///< It left no After dump.

  bool has_failed() const { return diagnosis.verdict != diagnosis::Verdict::ok; }
  const std::string& running_pass() const {
    return diagnosis.finding.pass.empty() ? unfinished_pass : diagnosis.finding.pass;
  }
};

/// Whether that way of probing could tell more, and has not been tried on this subject.
bool lacks_switches(const Known& known, const cases::Manifest& manifest);
bool lacks_debugger(const Known& known, const cases::Manifest& manifest);

/// How long a run under gdb is given.
int debugger_seconds(const Known& known, const cases::Manifest& manifest);

struct Judgement {
  Text result;              ///< For the attempt's record.
  bool tells_more = false;  ///< Its run should become the subject.
};

/// Of a run with more checks on, which failed as `seen`.
Judgement judge_switches(const Known& known, const diagnosis::Diagnosis& seen, const cases::Attempt& attempt);

/// Of a run under gdb or with added code. Evidence from a run that went wrong in another pass, or only ran
/// out of time, is not about this case.
Judgement judge_evidence(const Known& known, const diagnosis::Diagnosis& seen, const cases::Attempt& attempt,
                         bool has_evidence);

}  // namespace ptodiag::investigation
