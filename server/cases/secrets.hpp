#pragma once

#include "cases/manifest.hpp"
#include "support/json_fwd.hpp"
#include "support/secrets.hpp"

namespace ptodiag::cases {

/// Knows the secrets of a case's command, besides those of our own environment.
Redactor redactor_for(const Manifest& manifest);

/// Frees every string in `value` of secrets and terminal escapes.
void redact_strings(Json& value, const Redactor& redact);

}  // namespace ptodiag::cases
