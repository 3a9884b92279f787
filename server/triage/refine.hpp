#pragma once

#include "checkout/checkout.hpp"
#include "run/run.hpp"
#include "triage/failure.hpp"

namespace ptodiag::triage {

/// Settles what a failure's own message leaves open, from the kernel compiler's output and PyPTO's source:
/// which kernel analyser it needs, the error behind one that hid it, and a category.
void refine(const run::Run& run, const knowledge::RuleBook& rules, const checkout::Checkout* checkout,
            const Context& context, Failure& failure);

/// A failure of the user's own Python, the device or the install has no site in PyPTO's source, unless it
/// names one.
bool is_raised_by_pypto(const Failure& failure);

}  // namespace ptodiag::triage
