#pragma once

// The workflows, as prompts.

#include "mcp/protocol.hpp"
#include "tools/framework/call.hpp"

namespace ptodiag::mcp {

Result<Json> list_prompts(const tools::Workspace& workspace, const Request& request);
Result<Json> get_prompt(const tools::Workspace& workspace, const Request& request);

}  // namespace ptodiag::mcp
