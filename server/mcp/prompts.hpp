#pragma once

// The workflows, as prompts.

#include "calls/call.hpp"
#include "mcp/protocol.hpp"

namespace ptodiag::mcp {

Result<Json> list_prompts(const calls::Workspace& workspace, const Request& request);
Result<Json> get_prompt(const calls::Workspace& workspace, const Request& request);

}  // namespace ptodiag::mcp
