#pragma once

#include "cases/manifest.hpp"
#include "support/secrets.hpp"

namespace ptodiag::cases {

/// Knows the secrets of a case's command, besides those of our own environment.
inline Redactor redactor_for(const Manifest& manifest) {
  Redactor redact;
  redact.learn(manifest.command.env);
  redact.learn(manifest.command.str());
  return redact;
}

}  // namespace ptodiag::cases
