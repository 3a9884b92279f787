#pragma once

#include "support/text.hpp"

#include <string_view>
#include <vector>

namespace ptodiag::rerun {

/// From what knowledge/probe/prelude.inc noted: the statements that made, changed or removed the first of the
/// `watched` ops that the pass touched at all. Empty when it touched none.
Text describe_watched(std::string_view trace, const std::vector<int>& watched);

}  // namespace ptodiag::rerun
