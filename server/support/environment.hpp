#pragma once

#include <map>
#include <optional>
#include <string>

namespace ptodiag {

using Environment = std::map<std::string, std::string>;

/// Nothing when the variable is unset or empty.
std::optional<std::string> environment_variable(const std::string& name);

Environment current_environment();

}  // namespace ptodiag
