#pragma once

#include "analyse/finding.hpp"
#include "checkout/checkout.hpp"
#include "run/run.hpp"

#include <optional>
#include <string_view>

namespace ptodiag::report {

/// The line that a caller's "FILE:LINE" names, quoted. Nothing when there is none. `checkout` may be null.
std::optional<analyse::Citation> resolve_citation(std::string_view reference, const run::Run& run,
                                                  const checkout::Checkout* checkout);

}  // namespace ptodiag::report
