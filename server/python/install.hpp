#pragma once

#include "support/files.hpp"

#include <optional>
#include <string>

namespace ptodiag::python {

/// An installed pypto package, as its files show it. Finding one runs nothing.
struct Install {
  fs::path folder;      ///< .../site-packages/pypto
  std::string version;  ///< Empty without package metadata.

  /// Takes the package's folder, any path inside it, or the site-packages folder that holds it.
  static std::optional<Install> find(const fs::path& path);

  /// The one in the site-packages of the environment that `program`, such as env/bin/python, belongs to.
  static std::optional<Install> beside(const fs::path& program);

  /// When its newest library was written; 0 without any.
  std::int64_t built_ns() const;
  fs::path config_file() const { return folder / "lib/configs/tile_fwk_config.json"; }
  fs::path library(const std::string& name) const { return folder / "lib" / name; }
};

/// `path` with the folder of `program` in front, if that is a Python environment with a PyPTO and `path`
/// leads to none. So a ptodiag that pip installed finds the PyPTO beside it, wherever it was started from.
std::string with_own_environment(const fs::path& program, const std::string& path);

}  // namespace ptodiag::python
