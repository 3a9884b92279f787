#pragma once

#include "run/experiment.hpp"

namespace ptodiag::search {

/// Tries the variations of a wrong output, likeliest first, until one passes or `seconds` are over. `trial`
/// is the experiment that showed `mismatch`, with its overlay.
Result<run::Screening> screen_variations(const python::Comparison& mismatch, run::Experiment trial,
                                         int seconds, run::Runner& runner, const Context& context);

}  // namespace ptodiag::search
