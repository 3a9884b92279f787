#pragma once

#include "run/run.hpp"

namespace ptodiag::analyse {

/// Whether two tasks that a device may run at the same time write the same elements. The CPU runs them in
/// order, and so hides that. It needs the records of `runtime_debug_mode` 3, and is empty if the simulator
/// did not run.
Text check_task_races(const run::Run& run, const Context& context);

}  // namespace ptodiag::analyse
