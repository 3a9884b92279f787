#include "cli/completion.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <utility>

namespace ptodiag::cli {
namespace {

/// The values that the option's help lists, as in "{en,zh}", with spaces between.
std::string choices_of(const CLI::Option& option) {
  static const Pattern listed(R"(\{([\w,-]+)\})");
  const std::string help = option.get_type_name() + option.get_description();
  const auto match = listed.search(help);
  if (match) {
    return replace_all((*match)[1], ",", " ");
  }
  return option.check_name("case") || option.check_name("--case") ? "last" : "";
}

/// The shell's `case` branches for one subcommand, on "<subcommand> <previous word> <word>".
std::string branches_for(const CLI::App& command) {
  std::string branches;
  const auto add = [&](const std::string& previous, const std::string& rest, const std::string& words) {
    if (!words.empty()) {
      branches += fmt::format("    '{} {}'{}) words='{}' ;;\n", command.get_name(), previous, rest, words);
    }
  };
  add("", "*' -'*", join(options_of(command), " "));
  bool is_first_positional = true;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) {
      add("--" + name + " ", "*", choices_of(*option));
    }
    if (option->get_positional() && std::exchange(is_first_positional, false)) {
      add(command.get_name() + " ", "*", choices_of(*option));
    }
  }
  return branches;
}

}  // namespace

std::string completion_script(const CLI::App& app) {
  std::vector<std::string> names;
  std::string branches;
  for (const CLI::App* command : app.get_subcommands({})) {
    names.push_back(command->get_name());
    branches += branches_for(*command);
  }
  // With no words to offer, the shell completes paths.
  return fmt::format(R"(if [ -n "${{ZSH_VERSION:-}}" ]; then
  whence compdef >/dev/null || {{ autoload -U compinit && compinit; }}
  autoload -U +X bashcompinit && bashcompinit
fi
_ptodiag() {{
  local words='' word="${{COMP_WORDS[COMP_CWORD]}}"
  case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD-1]}} $word" in
{}  esac
  [ "$COMP_CWORD" -gt 1 ] || words='{}'
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _ptodiag ptodiag
)",
                     branches, join(names, " "));
}

}  // namespace ptodiag::cli
