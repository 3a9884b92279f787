#pragma once

#include "analyse/analysers.hpp"

#include <vector>

namespace ptodiag::analyse {

/// The native stack at the failure, innermost first: a debugger's, else the printed one. Where the libraries
/// that ran are still at hand and have debug information, its frames get their functions and lines.
std::vector<logs::Frame> resolved_stack(const Inquiry& inquiry, const Finding& finding);

}  // namespace ptodiag::analyse
