#pragma once

#include "logs/run_files.hpp"

#include <string_view>
#include <vector>

namespace ptodiag::codegen {

/// The kernel sources of a run, in its output folders or at a fixed path beside them.
std::vector<fs::path> list_kernels(const logs::RunFiles& files);

/// `files`, with the kernels in the run's working folder if it has no others. That is where PyPTO 0.2.0 keeps
/// them when output paths are fixed. `cwd` is empty for a recorded run.
logs::RunFiles with_kernels_in(const fs::path& cwd, logs::RunFiles files);

/// Those of `kernels` that `name` means: a source or object file in any folder, a symbol, or else any part of
/// a file's name.
std::vector<fs::path> kernels_named(const std::vector<fs::path>& kernels, std::string_view name);

}  // namespace ptodiag::codegen
