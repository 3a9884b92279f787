#include "cases/secrets.hpp"

#include "support/encoding.hpp"
#include "support/json.hpp"

namespace ptodiag::cases {

Redactor redactor_for(const Manifest& manifest) {
  Redactor redact;
  redact.learn(manifest.command.env);
  redact.learn(manifest.command.str());
  return redact;
}

void redact_strings(Json& value, const Redactor& redact) {
  map_strings(value, [&](std::string_view text) { return redact(printable(text)); });
}

}  // namespace ptodiag::cases
