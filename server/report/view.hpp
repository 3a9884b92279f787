#pragma once

#include "report/report.hpp"
#include "support/json_fwd.hpp"

namespace ptodiag::report {

/// What the templates see, in one language: plain text that is clean and redacted, but not yet escaped.
Json view_of(const Subject& subject, const std::vector<cases::Checkpoint>& checks, Format format,
             Language language);

}  // namespace ptodiag::report
