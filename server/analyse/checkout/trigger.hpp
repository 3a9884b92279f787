#pragma once

#include "analyse/analysers.hpp"

#include <string>

namespace ptodiag::analyse {

/// Finds the chain's trigger in PyPTO's source: the statement that raised the error, the function that
/// crashed, or the last place that a silent run was heard from. Returns the raising statement's format, if
/// found.
std::string trace_trigger(const Inquiry& inquiry, Claim& claim);

}  // namespace ptodiag::analyse
