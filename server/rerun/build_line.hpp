#pragma once

#include "rerun/interpreter.hpp"

namespace ptodiag::rerun {

/// A shell line that builds the checkout at `root` and installs it over the PyPTO that `python` imports, in
/// the way that one was installed. It deletes no build tree. Refuses when no such line is known.
Result<std::string> default_build_line(const fs::path& root, const std::optional<Interpreter>& python,
                                       const Environment& environment);

}  // namespace ptodiag::rerun
