#pragma once

#include "cases/manifest.hpp"
#include "support/files.hpp"
#include "support/json_fwd.hpp"

namespace ptodiag::cases {

/// Format 1 may tell a probe's kind only by the sentence that describes it.
Manifest with_probes_named(Manifest manifest);

/// A case's documents hold absolute paths. Those into the case follow it when its home has moved.
void relocate(Json& document, const fs::path& case_folder);

}  // namespace ptodiag::cases
