#pragma once

// What reproduce, probe and verify_fix share.

#include "calls/call.hpp"
#include "diagnosis/finding.hpp"
#include "rerun/attempt.hpp"

namespace ptodiag::calls {

/// A plan to run the case's command as it was last reproduced, within the call's `timeout` if it has one.
/// Fails for a recorded run, which has no command.
Result<rerun::Plan> plan_rerun(const Call& call, const cases::Manifest& manifest, cases::Purpose purpose);

/// The call's `build_command`, else the project's, else the manual's, to be run in `folder`.
process::Command build_command(const Call& call, const fs::path& folder, const process::Command& user);

/// The root error of a run that is not the case's subject.
Result<diagnosis::Diagnosis> classify_run(Call& call, const Investigation& investigation,
                                          const rerun::Run& run);

bool is_same_failure(const diagnosis::Diagnosis& first, const diagnosis::Diagnosis& second);

/// "F40005 OoOSchedule: Alloc tensor...", or how the run ended when it gave no message.
Text describe_failure(const diagnosis::Diagnosis& diagnosis);

/// "Attempt 2 exited with status 1 after 4.1 s."
Text describe_ending(const cases::Attempt& attempt);

/// The diagnosis of the case's subject, with the fields and the text of `own` added.
Result<Reply> with_diagnosis(Call& call, const cases::Case& subject, const Reply& own);

/// One line for each that is not empty, in the caller's language.
std::string show_lines(const Call& call, const std::vector<Text>& lines);

}  // namespace ptodiag::calls
