#pragma once

#include <string_view>

// Tells a credential from evidence. In this field a token is mostly a piece of text, a key a tensor, and a
// pass the compiler's, so a name alone seldom decides.

namespace ptodiag {

/// An expression that every name of a secret contains, in any case.
constexpr const char* k_secret_name_hint =
    "token|secret|pass|pwd|credential|key|auth|cookie|sig|_pat|_sk|_ak";

/// Whether `value` is a secret when it is given under `name`: a variable, an option, a field or a header.
bool is_secret_under(std::string_view name, std::string_view value);

/// Whether it looks generated, as opposed to a word, a number or an identifier.
bool looks_random(std::string_view value);

}  // namespace ptodiag
