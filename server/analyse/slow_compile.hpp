#pragma once

#include "analyse/claim.hpp"
#include "run/run.hpp"

namespace ptodiag::analyse {

/// What makes a run's largest kernel expand to so many ops, and where the time then goes. Nothing when no
/// kernel is large.
std::optional<Claim> explain_size(const run::Run& run, const Context& context);

}  // namespace ptodiag::analyse
