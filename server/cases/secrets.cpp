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
  if (value.is_string()) {
    value = redact(printable(value.get_ref<const std::string&>()));
  } else if (value.is_structured()) {
    for (Json& item : value) {
      redact_strings(item, redact);
    }
  }
}

}  // namespace ptodiag::cases
