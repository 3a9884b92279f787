#pragma once

#include "tools/framework/tool.hpp"

#include <string>
#include <string_view>

namespace ptodiag::tools {

/// The arguments without their nulls and blanks, or an error that says how to correct them.
Result<Json> check_arguments(const Tool& tool, const Json& arguments);

/// A value as typed on a command line or in a workflow, as the JSON that its parameter takes. What does not
/// fit stays a string, for check_arguments() to explain.
Json typed_value(const Tool& tool, std::string_view name, const std::string& text);

/// Whether the tool takes a case and no other input.
bool is_about_a_case(const Tool& tool);

/// Whether this call would run a user's command or edit a user's file.
bool runs_or_edits(const Tool& tool, const Json& arguments);

/// The same call as a command line: "ptodiag search-logs 2026... --level warn".
std::string command_line(const Tool& tool, const Json& arguments);

/// The same call as the skills write it for a model: search_logs(case="2026...", level="warn").
std::string tool_call(const Tool& tool, const Json& arguments);

}  // namespace ptodiag::tools
