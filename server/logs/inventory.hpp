#pragma once

#include "logs/log_name.hpp"
#include "support/files.hpp"

#include <vector>

namespace ptodiag::logs {

struct NamedFile {
  fs::path path;
  LogName name;
};

/// Everything of interest in and around an input, from however many runs.
struct Inventory {
  fs::path root;                 ///< The top of the layout that the input is part of.
  std::vector<NamedFile> named;  ///< Logs and output folders whose names tell their process.
  std::vector<fs::path> consoles;
  std::vector<fs::path> outputs;  ///< Output folders with fixed names.
  std::vector<fs::path> scripts;  ///< The least deep first, so before their backups.
  std::vector<fs::path> binaries;
  std::vector<fs::path> archives;  ///< A few of those that have not been unpacked.
  std::vector<Text> notes;
};

/// Searches all of a folder. Above it, and beside a file, looks only where the usual layout puts things.
Result<Inventory> take_inventory(const fs::path& input);

}  // namespace ptodiag::logs
