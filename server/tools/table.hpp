#pragma once

#include "calls/call.hpp"
#include "calls/tool.hpp"

#include <string_view>
#include <vector>

namespace ptodiag::tools {

/// Every tool, harmless ones first.
const std::vector<calls::Tool>& all_tools();
const calls::Tool* find_tool(std::string_view name);

/// The tools of a workspace: a read-only one lacks the tools and actions that run or edit anything.
std::vector<calls::Tool> offered_tools(const calls::Workspace& workspace);

/// The one way in for the front ends: checks the arguments, runs the handler, and finishes the reply. Its
/// `data` and `text` are then each at most k_max_reply_bytes, name the next calls, and hold no secret. Never
/// throws.
Result<calls::Reply> invoke(const calls::Workspace& workspace, const calls::Tool& tool, const Json& arguments,
                            Context& context);

/// Not in the table: the command line's `workflow list|show|run|step`.
calls::Tool workflow_tool();

}  // namespace ptodiag::tools
