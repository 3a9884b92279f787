#pragma once

#include "checkout/checkout.hpp"
#include "diagnosis/evidence.hpp"
#include "diagnosis/finding.hpp"

#include <optional>
#include <string_view>

namespace ptodiag::report {

/// The line that a caller's "FILE:LINE" names, quoted. Nothing when there is none. `checkout` may be null.
std::optional<diagnosis::Citation> resolve_citation(std::string_view reference,
                                                    const diagnosis::Evidence& run,
                                                    const checkout::Checkout* checkout);

}  // namespace ptodiag::report
