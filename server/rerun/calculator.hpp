#pragma once

#include "rerun/interpreter.hpp"

namespace ptodiag::rerun {

// PyPTO's verifier computes with a library that PyPTO would build anew, against torch, in every process.

/// What is missing to build it. Empty when nothing is.
Text calculator_lacks(const std::optional<Interpreter>& python, const Environment& environment);

/// Builds it in `command`'s environment, once for each PyPTO and torch, and keeps it under `home`.
Result<fs::path> calculator_for(const std::optional<Interpreter>& python, const process::Command& command,
                                const fs::path& home, const Context& context);

}  // namespace ptodiag::rerun
