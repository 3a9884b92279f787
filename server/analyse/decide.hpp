#pragma once

#include "analyse/claim.hpp"

#include <span>

namespace ptodiag::analyse {

/// Weighs the claims. The strongest one that names a fault prevails, and overrules those that name another.
/// Among equals the earlier one counts.
Finding decide(const Failure& failure, std::span<const Claim> claims);

}  // namespace ptodiag::analyse
