#pragma once

// Tells a program's saved output from the other files in a folder.

#include "support/files.hpp"

#include <vector>

namespace ptodiag::logs {

/// console.txt, stdout.log, nohup.out and the like.
bool is_named_as_console(const fs::path& file);

/// Whether its name says so, or it has a log's extension and either end reads like a run's output, and not
/// like a licence or a list of packages.
Result<bool> is_plainly_console(const fs::path& file);

/// For when no file plainly is one: those that hold a PyPTO error or a traceback anywhere, and have a log's
/// extension or none. Reads 512 MiB at most, the newest files first.
std::vector<fs::path> find_hidden_consoles(std::vector<fs::path> files);

/// Whether its name or its end leaves no doubt that it is the output of a Python program or of PyPTO.
bool is_surely_console(const fs::path& file);

/// Whether it ends with a failure of PyPTO's, or with a process being stopped.
bool tells_of_pyptos_death(const fs::path& console);

/// Whether one of `needles` is in the file's last megabyte.
bool ends_with_any(const fs::path& file, const std::vector<std::string_view>& needles);

/// Whether the names are those of two ranks of one job, as rank0.log and rank3.log are.
bool are_of_one_job(const fs::path& a, const fs::path& b);

}  // namespace ptodiag::logs
