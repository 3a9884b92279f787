#pragma once

// inspect_kernel's `command` and `compile`: for the kernels that the call names, else those that failed.

#include "tools/kernel/kernel_run.hpp"

namespace ptodiag::tools {

Result<Reply> show_compile_commands(Call& call, const KernelRun& run);

/// Stops at the first kernel that fails, as make does.
Result<Reply> compile_kernels(Call& call, const KernelRun& run);

}  // namespace ptodiag::tools
