#include "process/inheritance.hpp"

#include "support/pattern.hpp"
#include "support/secrets.hpp"

#include <algorithm>

namespace ptodiag::process {
namespace {

constexpr std::string_view k_own_prefix = "PTODIAG_";

}  // namespace

Inheritance Inheritance::from_caller() {
  Inheritance inheritance;
  for (const auto& [name, value] : current_environment()) {
    if (name.starts_with(k_own_prefix)) {
      continue;
    }
    if (is_secret(name, value)) {
      inheritance.secrets.push_back(name);
    } else {
      inheritance.variables.emplace(name, value);
    }
  }
  return inheritance;
}

Environment Inheritance::restored() const {
  Environment callers = current_environment();
  if (!variables.empty()) {
    std::erase_if(callers, [](const auto& variable) {
      return !variable.first.starts_with(k_own_prefix) && !is_secret(variable.first, variable.second);
    });
    callers.insert(variables.begin(), variables.end());
  }
  return callers;
}

std::vector<std::string> Inheritance::missing_secrets() const {
  std::vector<std::string> missing = secrets;
  std::erase_if(missing, [](const std::string& name) { return environment_variable(name).has_value(); });
  return missing;
}

std::vector<std::string> Inheritance::differences() const {
  static const Pattern bears_on_pypto(R"(\A(?:PATH\z|PYTHON|LD_|ASCEND|TILE_?FWK|PYPTO|PTO_))");
  const Environment callers = from_caller().variables;
  Environment differing;
  std::ranges::set_symmetric_difference(variables, callers, std::inserter(differing, differing.end()));
  std::vector<std::string> names;
  for (const auto& [name, value] : variables.empty() ? Environment() : differing) {
    if (bears_on_pypto.found_in(name)) {
      names.push_back(name);
    }
  }
  return names;
}

}  // namespace ptodiag::process
