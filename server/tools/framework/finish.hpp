#pragma once

#include "tools/framework/call.hpp"

namespace ptodiag::tools {

constexpr std::size_t k_max_reply_bytes = 8000;

/// Makes a handler's reply fit to leave the process: both halves complete, with checks and next calls, free
/// of secrets and terminal escapes, and within k_max_reply_bytes. A report's path ends the text.
Reply finish(Reply reply, const std::vector<Text>& warnings, const Call& call);

}  // namespace ptodiag::tools
