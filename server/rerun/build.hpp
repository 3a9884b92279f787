#pragma once

#include "checkout/checkout.hpp"
#include "edits/journal.hpp"
#include "process/command.hpp"
#include "python/install.hpp"
#include "support/context.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace ptodiag::rerun {

/// Keeps other calls from editing or building the checkout while it lasts, and records this call's edits.
/// `home` is Store::home().
Result<edits::Journal> hold_checkout(const fs::path& home, const fs::path& root);

/// Runs `line`, or default_build_line() when that is empty, at `root` in the environment of `user`, whose
/// interpreter comes first on PATH so that the build installs where the command looks. `python` is for a
/// command that shows none.
Result<process::Command> build_command(const std::string& line, const fs::path& root,
                                       const process::Command& user, const Context& context,
                                       const std::string& python = "");

/// A source of the checkout that changed after `install` was built, and so is not in what runs. It is named
/// from the checkout's root. Nothing when the build is up to date.
std::optional<std::string> source_newer_than_build(const checkout::Checkout& checkout,
                                                   const python::Install& install);

/// Builds, with the output in a new folder under `builds`. The error of a failed build quotes its first
/// compiler error.
Result<> build(const fs::path& builds, const process::Command& command, const Context& context,
               const Text& label = say("rerun.the_build"));

/// The first error in a build's output, with the source line quoted under it. The last lines if none is
/// known.
std::string first_build_error(std::string_view output);

}  // namespace ptodiag::rerun
