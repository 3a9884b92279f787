#pragma once

#include "cli/usage.hpp"
#include "support/text.hpp"

#include <string>

namespace ptodiag::cli {

/// The group of a positional that its tool requires. The tool refuses its absence, in better words than the
/// parser's.
constexpr const char* k_needed = "needed";

/// The help of the subcommand that `app` parsed, or without one the overview of all.
Text help(const CLI::App& app);

}  // namespace ptodiag::cli
