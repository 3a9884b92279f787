#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace ptodiag {

using Environment = std::map<std::string, std::string>;

/// Nothing when the variable is unset or empty.
std::optional<std::string> environment_variable(const std::string& name);

Environment current_environment();

/// Takes "NAME=value", and ignores anything else.
void add_assignment(Environment& variables, std::string_view assignment);

}  // namespace ptodiag
