#include "tools/framework/parameter.hpp"

#include "support/strings.hpp"

namespace ptodiag::tools {

Text meaning_of(std::string_view command, std::string_view option) {
  const std::string shared = "--" + dashed(option);
  const std::string own = dashed(command) + " " + shared;
  return say("help." + (messages_of("help").contains(own) ? own : shared));
}

std::string dashed(std::string_view name) {
  return replace_all(name, "_", "-");
}

std::vector<Parameter> command_parameters() {
  return {arg::k_command, arg::k_shell, arg::k_cwd, arg::k_env, arg::k_setup, arg::k_timeout};
}

}  // namespace ptodiag::tools
