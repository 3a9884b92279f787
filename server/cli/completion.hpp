#pragma once

#include "cli/usage.hpp"

#include <string>

namespace ptodiag::cli {

/// Completes subcommands, options and their choices: for bash, and for zsh through its bash compatibility.
std::string completion_script(const CLI::App& app);

}  // namespace ptodiag::cli
