#pragma once

#include "rerun/launch.hpp"

#include <string>
#include <vector>

namespace ptodiag::rerun {

/// Adds an attempt to the case and runs it. A `reproduce` attempt becomes the subject, and its command the
/// case's. A command that cannot be started leaves no attempt.
Result<Rerun> run_attempt(const cases::Case& subject, const Plan& plan, const Context& context);

/// Stores what has been added to `run.attempt` since it ended.
Result<> save_attempt(const cases::Case& subject, const Rerun& run);

/// Reads what an attempt of `command` left in `folder`.
Result<run::Run> read_run(const cases::Attempt& attempt, const fs::path& folder,
                          const process::Command& command, const Context& context);

/// Points `manifest` at the run, as the one to diagnose.
void make_subject(cases::Manifest& manifest, const Rerun& run);

/// The profiles that the case was last reproduced with.
std::vector<std::string> profiles_of(const cases::Manifest& manifest);

}  // namespace ptodiag::rerun
