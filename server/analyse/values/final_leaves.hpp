#pragma once

#include "run/run.hpp"

namespace ptodiag::analyse {

/// What the CPU cannot show: races between pipes, and buffers that are overwritten or never written. Empty
/// without the last pass's dumps.
Text check_final_leaves(const run::Run& run);

}  // namespace ptodiag::analyse
