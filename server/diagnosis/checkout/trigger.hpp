#pragma once

#include "diagnosis/analysers.hpp"

#include <string>

namespace ptodiag::diagnosis {

/// Improves the chain's trigger from PyPTO's source: the statement that raised the error, the function that
/// crashed, or the last place that a silent run was heard from. Returns the raising statement's format, if
/// found.
std::string trace_trigger(const Inquiry& inquiry, Finding& finding);

}  // namespace ptodiag::diagnosis
