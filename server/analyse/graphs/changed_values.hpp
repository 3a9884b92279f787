#pragma once

#include "analyse/analysers.hpp"
#include "analyse/graphs/damage.hpp"

namespace ptodiag::analyse {

/// For a failure of PyPTO's verifier: among the passes between its last PASS and its first lasting failure,
/// the one that changed what an output is computed from.
Claims trace_changed_values(const Clue& clue, const Inquiry& inquiry);

}  // namespace ptodiag::analyse
