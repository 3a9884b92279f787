#pragma once

#include "support/files.hpp"

namespace ptodiag::cases {

/// Held for as long as the work that writes to `folder` goes on: a run, a build or a job.
Result<FileLock> mark_running(const fs::path& folder);

/// Whether a live process holds that mark.
bool is_running(const fs::path& folder);

}  // namespace ptodiag::cases
