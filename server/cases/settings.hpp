#pragma once

#include "support/files.hpp"

#include <string>
#include <vector>

namespace ptodiag::cases {

constexpr const char* k_settings_name = "ptodiag.yaml";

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

  /// Whether trusted or not: see trust.hpp.
  static Result<Settings> read(const fs::path& file);
};

}  // namespace ptodiag::cases
