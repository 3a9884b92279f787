#pragma once

#include "run/run.hpp"

namespace ptodiag::analyse {

/// Whether two tasks that a device may run at the same time write the same elements. The CPU runs them in
/// order, and so hides that. Empty unless the run has the records of `runtime_debug_mode` 3.
Text check_task_races(const run::Run& run, const Context& context);

}  // namespace ptodiag::analyse
