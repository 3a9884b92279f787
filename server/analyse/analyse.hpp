#pragma once

#include "analyse/finding.hpp"
#include "checkout/checkout.hpp"
#include "run/run.hpp"

namespace ptodiag::analyse {

/// Takes each failure of a run to its root-cause chain, culprit, user lines and fixes. `checkout` may be
/// null.
Result<Diagnosis> analyse(const run::Run& run, const triage::Triage& triaged,
                          const knowledge::RuleBook& rules, const checkout::Checkout* checkout,
                          const Context& context);

}  // namespace ptodiag::analyse
