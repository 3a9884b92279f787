#pragma once

#include "cases/case.hpp"
#include "process/command.hpp"
#include "support/context.hpp"

#include <string>
#include <string_view>

namespace ptodiag::rerun {

/// The pass manual's line for building and installing a checkout.
std::string default_build_line();

/// Runs `line`, or the default when that is empty, at `root` in the environment of `user`, whose interpreter
/// comes first on PATH so that the build installs where the command looks.
process::Command build_command(const std::string& line, const fs::path& root, const process::Command& user);

/// Builds, with the output in a new file under the case's builds/. The error of a failed build quotes its
/// first compiler error.
Result<> build(const cases::Case& subject, const process::Command& command, const Context& context);

/// The first error in a build's output, with the source line quoted under it. The last lines if none is
/// known.
std::string first_build_error(std::string_view output);

}  // namespace ptodiag::rerun
