#include "cli/completion.hpp"

#include "cases/trust.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"
#include "workflow/workflow.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <utility>

namespace ptodiag::cli {
namespace {

/// What to offer for the option, as the inside of a shell's double quotes.
std::string words_for(const CLI::Option& option) {
  const std::string cases = "ptodiag completion cases 2>/dev/null";
  const std::string& name = option.get_single_name();
  if (name == "case" || name == "job") {
    return "$(" + cases + ")";
  }
  if (name == "path" && option.get_positional()) {  // A case may stand for it, but must not hide a file.
    return R"($(ls -d -- "$word"* >/dev/null 2>&1 || )" + cases + ")";
  }
  if (name == "name") {
    return "$(ptodiag completion workflows 2>/dev/null; " + cases + ")";
  }
  return join(choices_of(option), " ");
}

/// The shell's `case` branches for one subcommand, on "<subcommand> <previous word> <word>".
std::string branches_for(const CLI::App& command) {
  std::string branches;
  const auto add = [&](const std::string& previous, const std::string& rest, const std::string& words) {
    if (!words.empty()) {
      branches += fmt::format("    '{} {}'{}) words=\"{}\" ;;\n", command.get_name(), previous, rest, words);
    }
  };
  add("", "*' -'*", join(options_of(command), " "));
  // A positional is known by the word before it: the subcommand, or a choice of the positional before.
  std::vector<std::string> leaders = {command.get_name()};
  std::string last_positional;
  for (const CLI::Option* option : command.get_options([](const auto* o) { return o->get_positional(); })) {
    last_positional = words_for(*option);
    for (const std::string& leader : std::exchange(leaders, choices_of(*option))) {
      add(leader + " ", "*", last_positional);
    }
  }
  for (const CLI::Option* option : command.get_options()) {
    const bool is_flag = option->get_expected_max() == 0;
    for (const std::string& name : option->get_lnames()) {
      add("--" + name + " ", "*", is_flag ? last_positional : words_for(*option));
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

Text case_names(const cases::Store& store) {
  std::string names = "last";
  for (const cases::Case& subject : store.list()) {
    names += "\n" + subject.id();
  }
  return names;
}

Result<Text> workflow_names(const cases::Store& store, const fs::path& folder) {
  static const Pattern plain(R"(^[\pL\pN_.-]+$)");  // The shell expands the words that it is offered.
  TRY_ASSIGN(const cases::Settings settings, cases::trusted_settings(store.home(), {folder}));
  TRY_ASSIGN(const auto workflows, workflow::load_workflows(settings.workflows));
  std::vector<std::string> names;
  for (const workflow::Workflow& workflow : workflows) {
    if (plain.found_in(workflow.name)) {
      names.push_back(workflow.name);
    }
  }
  return Text(join(names, "\n"));
}

}  // namespace ptodiag::cli
