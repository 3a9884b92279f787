#pragma once

#include <string>
#include <vector>

namespace ptodiag::cli {

/// Runs one command line, without the program's name. Returns 0 when the tool did its job, 1 when it could
/// not or its answer is no, and 2 for a wrong call or unusable input.
int run(std::vector<std::string> words);

}  // namespace ptodiag::cli
