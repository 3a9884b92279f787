#pragma once

#include "analyse/exhibits.hpp"
#include "checkout/checkout.hpp"

namespace ptodiag::analyse {

/// What to do about a bug in `pass`, which breaks the rule `broken`. `checkout` may be null.
Fix compiler_bug_fix(const std::string& pass, const Text& broken, const checkout::Checkout* checkout);

}  // namespace ptodiag::analyse
