#pragma once

#include "diagnosis/evidence.hpp"
#include "diagnosis/finding.hpp"
#include "source/checkout.hpp"

#include <optional>
#include <string_view>

namespace ptodiag::report {

/// The line that a caller's "FILE:LINE" names, quoted. Nothing when there is none. `checkout` may be null.
std::optional<diagnosis::Citation> resolve_citation(std::string_view reference,
                                                    const diagnosis::Evidence& run,
                                                    const source::Checkout* checkout);

}  // namespace ptodiag::report
