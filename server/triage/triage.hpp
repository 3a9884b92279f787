#pragma once

#include "checkout/checkout.hpp"
#include "run/run.hpp"
#include "triage/failure.hpp"

namespace ptodiag::triage {

/// Whether the run failed and, if so, each failure's root error and where that was raised. `checkout` may be
/// null. Fails when nothing in the run comes from a PyPTO program.
Result<Triage> triage(const run::Run& run, const knowledge::RuleBook& rules,
                      const checkout::Checkout* checkout, const Context& context);

}  // namespace ptodiag::triage
