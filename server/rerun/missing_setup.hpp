#pragma once

#include "rerun/attempt.hpp"

namespace ptodiag::rerun {

/// Says so when a run failed for lack of what a login shell has: hosts start servers with almost nothing.
Text missing_setup(const process::Command& command, const Rerun& run);

}  // namespace ptodiag::rerun
