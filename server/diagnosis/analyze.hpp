#pragma once

#include "diagnosis/analysers.hpp"
#include "diagnosis/finding.hpp"

namespace ptodiag::diagnosis {

/// Takes a classified failure to its root-cause chain, culprit, user lines and fixes.
Result<> analyze(const Inquiry& inquiry, Finding& finding);

}  // namespace ptodiag::diagnosis
