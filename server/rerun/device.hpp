#pragma once

#include "edits/journal.hpp"
#include "process/command.hpp"
#include "rerun/attempt.hpp"
#include "support/context.hpp"

namespace ptodiag::rerun {

/// Makes a device run one instruction at a time, so that a fault's PC is exact. Restoring the journal
/// puts the mode back as it was. `user` gives the environment in which to look for the driver's tool.
Result<edits::Journal> switch_on_single_commit(const fs::path& home, int device, const process::Command& user,
                                               const Context& context);

/// Runs the plan with that switched on. The notes, or the error, say whether it was put back.
Result<Rerun> run_in_single_commit(const cases::Case& subject, Plan plan, const fs::path& home, int device,
                                   const Context& context);

}  // namespace ptodiag::rerun
