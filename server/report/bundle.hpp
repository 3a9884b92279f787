#pragma once

#include "report/report.hpp"

namespace ptodiag::report {

/// Whether the run in a folder is diagnosed as the subject's is.
using AgreesIn = std::function<Result<bool>(const fs::path& folder)>;

/// Writes bundle.tar.gz into the case: the report, a text for PyPTO's issue form, the reproducer if there is
/// one, and as little of the run as gives the same diagnosis. All text is redacted. Returns its path.
Result<fs::path> write_bundle(const Subject& subject, const cases::Case& owner, Language language,
                              const AgreesIn& agrees_in, const Context& context);

}  // namespace ptodiag::report
