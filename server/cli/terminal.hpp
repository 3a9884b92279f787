#pragma once

#include "tools/framework/call.hpp"

namespace ptodiag::cli {

/// Runs one tool for a person: progress on stderr, Ctrl-C, and the reply on stdout. Returns the exit status.
/// `timeout_seconds` bounds the whole call; 0 for none.
int run_tool(const tools::Workspace& workspace, const tools::Tool& tool, const Json& arguments, bool as_json,
             int timeout_seconds);

/// Prints the text or the error, and returns the exit status.
int conclude(const Result<Text>& result, Language language);

}  // namespace ptodiag::cli
