#pragma once

#include "analyse/exhibits.hpp"
#include "run/observation.hpp"

namespace ptodiag::analyse {

/// The edit, with what trying it has shown.
Fix fix_of(const run::Lead& lead);

}  // namespace ptodiag::analyse
