#pragma once

#include "tools/framework/call.hpp"
#include "tools/framework/tool.hpp"

#include <string_view>
#include <vector>

namespace ptodiag::tools {

/// Every tool, harmless ones first.
const std::vector<Tool>& all_tools();
const Tool* find_tool(std::string_view name);

/// The tools of a workspace: a read-only one lacks the tools and actions that run or edit anything.
std::vector<Tool> offered_tools(const Workspace& workspace);

/// The one way in for the front ends: checks the arguments, runs the handler, and finishes the reply. Its
/// `data` and `text` are then each at most k_max_reply_bytes, name the next calls, and hold no secret. Never
/// throws.
Result<Reply> invoke(const Workspace& workspace, const Tool& tool, const Json& arguments, Context& context);

/// Not in the table: the command line's `workflow list|show|run|step`.
Tool workflow_tool();

}  // namespace ptodiag::tools
