#pragma once

#include "support/files.hpp"

#include <optional>
#include <string>
#include <vector>

namespace ptodiag::cases {

/// Where a call comes from. A case remembers that of the call that made it, which decides whose `last` it is.
struct Origin {
  /// That of the call's `cwd` or path, then that of the folder it was made in.
  std::vector<std::string> projects;
  std::string connection;  ///< Names an MCP connection. Empty on the command line.
};

/// The nearest folder at or above `path` that has a ptodiag.yaml or a .git. The home folder and those above
/// it hold many projects, so theirs do not count.
std::optional<fs::path> marked_project_of(const fs::path& path);

/// That folder, else the path's own.
fs::path project_of(const fs::path& path);

bool holds_home_folder(const fs::path& folder);

}  // namespace ptodiag::cases
