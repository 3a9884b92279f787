#pragma once

#include "triage/failure.hpp"

#include <vector>

namespace ptodiag::triage {

/// Makes one failure of those that are one mistake met by several tests or ranks, marks the fallout, and puts
/// the one to mend first at the front.
std::vector<Failure> distinct_failures(std::vector<Failure> failures, const knowledge::RuleBook& rules);

}  // namespace ptodiag::triage
