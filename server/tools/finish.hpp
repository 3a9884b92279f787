#pragma once

#include "support/secrets.hpp"
#include "tools/call.hpp"

namespace ptodiag::tools {

/// Frees every string in `value` of secrets and terminal escapes.
void redact_strings(Json& value, const Redactor& redact);

/// Makes a handler's reply fit to leave the process: both halves complete, with checks and next calls, free
/// of secrets and terminal escapes, and within k_max_reply_bytes. A report's path ends the text.
Reply finish(Reply reply, const std::vector<Text>& warnings, const Redactor& redact, const Call& call);

}  // namespace ptodiag::tools
