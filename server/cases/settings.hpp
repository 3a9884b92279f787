#pragma once

#include "support/files.hpp"

#include <string>
#include <vector>

namespace ptodiag::cases {

/// A project's ptodiag.yaml. Its paths are relative to that file, and absolute here.
struct Settings {
  fs::path file;        ///< Empty when the project has none.
  fs::path source;      ///< The PyPTO checkout.
  int source_line = 0;  ///< Where `file` names it.
  fs::path setup;       ///< A script to source before any run.
  std::string build;    ///< A shell line that builds and installs the checkout.
  std::string python;   ///< The interpreter that has PyPTO, when a command does not show it.
  std::vector<fs::path> rules;
  std::vector<fs::path> workflows;
  std::vector<Text> warnings;  ///< Such as a set-up script that this machine lacks.

  static Result<Settings> read(const fs::path& file);

  /// From PTODIAG_SETTINGS, else the nearest ptodiag.yaml in `folder` or above it that belongs to this user
  /// or root: it names commands to run, so another user's is not trusted.
  static Result<Settings> find(const fs::path& folder);
};

}  // namespace ptodiag::cases
