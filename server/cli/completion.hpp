#pragma once

#include "cases/case.hpp"
#include "cli/usage.hpp"

#include <string>

namespace ptodiag::cli {

/// Completes subcommands, options and their choices: for bash, and for zsh through its bash compatibility.
std::string completion_script(const CLI::App& app);

/// What the script asks for at each Tab, a name a line.
Text case_names(const cases::Store& store);
Result<Text> workflow_names(const cases::Store& store, const fs::path& folder);

}  // namespace ptodiag::cli
