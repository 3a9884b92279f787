#pragma once

#include "analyse/claim.hpp"
#include "checkout/checkout.hpp"
#include "graph/diff.hpp"
#include "support/context.hpp"

namespace ptodiag::analyse {

/// Ranks the functions of the claim's pass by how much they do that could make `changes`, and lists the
/// latest commits to their files.
void point_to_code(const std::vector<graph::Change>& changes, const checkout::Checkout& checkout,
                   const Context& context, Claim& claim);

}  // namespace ptodiag::analyse
