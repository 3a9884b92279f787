#include "support/environment.hpp"

#include <unistd.h>

#include <cstdlib>
#include <string_view>

namespace ptodiag {

std::optional<std::string> environment_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

Environment current_environment() {
  Environment variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    add_assignment(variables, *entry);
  }
  return variables;
}

void add_assignment(Environment& variables, std::string_view assignment) {
  if (const std::size_t equals = assignment.find('='); equals != std::string_view::npos) {
    variables.emplace(assignment.substr(0, equals), assignment.substr(equals + 1));
  }
}

}  // namespace ptodiag
