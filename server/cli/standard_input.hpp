#pragma once

#include "support/result.hpp"

#include <optional>
#include <string>

namespace ptodiag::cli {

/// Where an archive that was piped in can be read, after read_standard_input().
constexpr const char* k_standard_input = "/dev/stdin";

/// All of standard input, decompressed and decoded; nothing for an archive. Empty input is an error.
Result<std::optional<std::string>> read_standard_input();

}  // namespace ptodiag::cli
