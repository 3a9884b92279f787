#pragma once

#include "analyse/analysers.hpp"
#include "analyse/graphs/blame.hpp"

namespace ptodiag::analyse {

/// Tells apart the user's input, the reporting pass and an earlier one, with the graphs that show it.
Claims judge_graphs(const Blame& blame, const Clue& clue, const Inquiry& inquiry);

/// For damage that is known to be the cause, and the work of one pass.
Claim convict(const Damage& damage, const Inquiry& inquiry);

}  // namespace ptodiag::analyse
