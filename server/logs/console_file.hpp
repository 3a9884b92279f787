#pragma once

// Tells a program's saved output from the other files in a folder.

#include "support/files.hpp"

namespace ptodiag::logs {

/// console.txt, stdout.log, nohup.out and the like.
bool is_named_as_console(const fs::path& file);

/// Whether the file reads like a run's output, and not like a licence or a list of packages. Only one with
/// the extension of a log, or with none, is opened.
Result<bool> reads_like_console(const fs::path& file);

/// Whether the names are those of two ranks of one job, as rank0.log and rank3.log are.
bool are_of_one_job(const fs::path& a, const fs::path& b);

}  // namespace ptodiag::logs
