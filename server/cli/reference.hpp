#pragma once

#include <string>

namespace ptodiag::cli {

/// docs/tools.md, from the tool table.
std::string tool_reference();

}  // namespace ptodiag::cli
