#pragma once

#include "support/environment.hpp"
#include "support/files.hpp"

#include <string>
#include <vector>

namespace ptodiag::rerun {

/// What some profiles of knowledge/profiles.yaml switch on together.
struct Switches {
  Environment env;     ///< With the attempt's folder filled in.
  Environment config;  ///< Dotted keys of tile_fwk_config.json, and their values as JSON.
  Environment shared;  ///< Folders of the attempt, and the folders of the case that they are links to.

  static Switches of(const std::vector<std::string>& profiles, const fs::path& attempt_folder);
};

/// Writes `original` to `copy` with `values` changed, and returns those of them that it has a key for.
Result<Environment> write_config_copy(const fs::path& original, const Environment& values,
                                      const fs::path& copy);

}  // namespace ptodiag::rerun
