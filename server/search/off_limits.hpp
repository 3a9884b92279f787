#pragma once

#include "edits/patch.hpp"
#include "support/text.hpp"

namespace ptodiag::search {

/// Why a pass with this patch would be no fix, whoever proposed it: it changes a test, a check, a golden or a
/// tolerance, or an installed package. Empty when it does none of that.
Text off_limits(const edits::Patch& patch);

}  // namespace ptodiag::search
