#pragma once

// What reproduce, probe, verify_fix and fix share.

#include "rerun/attempt.hpp"
#include "search/oracle.hpp"
#include "tools/framework/call.hpp"

namespace ptodiag::tools {

/// A plan to run the case's command as it was last reproduced, within the call's `timeout` if it has one.
/// Fails for a recorded run, which has no command.
Result<rerun::Plan> plan_rerun(const Call& call, const cases::Manifest& manifest, cases::Purpose purpose);

/// The call's `build_command`, else the project's, else the manual's, to be run in `folder`.
Result<process::Command> build_command(const Call& call, const fs::path& folder,
                                       const process::Command& user);

/// Has `reproduce` run the call's command, or else its case's, and turns to that case.
Result<Reply> reproduce_as(Call& call, std::string_view profile = {});

/// Fails unless the call has either a case or a command.
Result<bool> has_own_command(const Call& call, std::string_view tool);

/// What another run of the open case showed. Stores nothing.
Result<search::Seen> look_at(Call& call, const run::Run& run);
Result<search::Seen> look_at(Call& call, const cases::Attempt& attempt);

/// The findings of such a run, without a checkout. Stores nothing.
Result<analyse::Diagnosis> explain_run(Call& call, const run::Run& run, const search::Seen& seen);

/// Stores the oracle's word on an attempt.
Result<> record_ruling(const cases::Case& subject, rerun::Rerun& run, const search::Ruling& ruling);

/// "Attempt 2 exited with status 1 after 4.1 s."
Text describe_ending(const cases::Attempt& attempt);

/// The diagnosis of the case's subject, with the fields and the text of `own` added.
Result<Reply> with_diagnosis(Call& call, const cases::Case& subject, const Reply& own);

/// One line for each that is not empty, in the caller's language.
std::string show_lines(const Call& call, const std::vector<Text>& lines);

}  // namespace ptodiag::tools
