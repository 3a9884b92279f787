#pragma once

#include "analyse/exhibits.hpp"
#include "support/files.hpp"

#include <string_view>

namespace ptodiag::search {

/// Reads a caller's candidate, which is one or more edits with paths from `folder`:
///
///     tiles.py:12: ROWS = 32
///     kernel.py:20-21: wide = pypto.cast(x, pypto.DT_FP32)
///     out[:] = wide * scale
///
/// The text takes the place of those lines, at their indent. It runs on until the next edit.
Result<analyse::Fix> parse_proposal(std::string_view text, const fs::path& folder);

}  // namespace ptodiag::search
