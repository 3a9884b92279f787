#pragma once

#include "diagnosis/finding.hpp"
#include "diagnosis/graphs/blame.hpp"

namespace ptodiag::diagnosis {

/// Decides between the user's input, the reporting pass and an earlier one, and says so with its evidence.
void pronounce(const Blame& blame, const Clue& clue, Finding& finding);

}  // namespace ptodiag::diagnosis
