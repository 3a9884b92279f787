#pragma once

#include "analyse/analysers.hpp"
#include "analyse/graphs/damage.hpp"

namespace ptodiag::analyse {

/// Adds what to do about the bug in the claim's pass and, with a checkout, where in its code to look.
/// `damage` may be null.
void add_remedy(const Damage* damage, const Inquiry& inquiry, Claim& claim);

}  // namespace ptodiag::analyse
