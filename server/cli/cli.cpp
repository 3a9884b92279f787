#include "cli/cli.hpp"

#include "cases/intake.hpp"
#include "cli/commands.hpp"
#include "cli/completion.hpp"
#include "cli/help.hpp"
#include "cli/reference.hpp"
#include "cli/standard_input.hpp"
#include "cli/terminal.hpp"
#include "cli/usage.hpp"
#include "python/install.hpp"
#include "support/resources.hpp"
#include "support/strings.hpp"
#include "tools/framework/arguments.hpp"
#include "tools/table.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <iostream>

namespace ptodiag::cli {
namespace {

using tools::Parameter;
using tools::Tool;

constexpr int k_wrong_call = 2;

/// The language that `words` ask for, known before they are parsed so that help and complaints are in it.
std::optional<Language> asked_language(const std::vector<std::string>& words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "--lang" && i + 1 < words.size()) {
      return parse_enum<Language>(words[i + 1]);
    }
    if (words[i].starts_with("--lang=")) {
      return parse_enum<Language>(split(words[i], '=').back());
    }
  }
  return std::nullopt;
}

bool is_option(const std::string& word, const std::string& name) {
  return word == name || word.starts_with(name + "=");
}

/// Turns the other spellings of a call into the one that the parser knows.
void respell(std::vector<std::string>& words, bool has_command) {
  if (words.size() > 1 && is_option(words.front(), "--lang")) {
    std::ranges::rotate(words, words.begin() + (words.front() == "--lang" ? 2 : 1));
  }
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  const auto is_shell = [](const std::string& word) { return is_option(word, "--shell"); };
  if (!words.empty() && words.front() == "diagnose" &&
      (has_command || std::ranges::any_of(words, is_shell))) {
    words.front() = "reproduce";
    words.insert(words.begin() + 1, "--diagnose");
  }
  if (!words.empty() && tools::find_tool(words.front()) != nullptr) {
    words.front() = tools::dashed(words.front());
  }
}

/// What stands for the parameter's value in the help.
std::string type_name_of(const Parameter& parameter) {
  if (!parameter.choices.empty()) {
    return "{" + join(parameter.choices, ",") + "}";
  }
  if (parameter.type == Parameter::Type::integer) {
    return "N";
  }
  return parameter.traits.is_path ? "PATH" : "TEXT";
}

/// The command line: a subcommand for each tool of the table, and the few that only it has.
class CommandLine {
public:
  CommandLine() : m_app("", "ptodiag") {
    m_app.set_version_flag("--version", "ptodiag " + std::string(product_version()));
    m_app.require_subcommand(0, 1);
    m_app.add_option("--lang");  // Read by asked_language().
    for (const Tool& tool : tools::all_tools()) {
      add_tool(tool, tool.takes("action") ? 2 : 1);  // The case may follow an action.
    }
    add_tool(m_workflow, 3);
    add_serve();
    add_install();
    add_trust();
    add_clean();
    add_completion();
    add("reference", tool_reference);
  }

  int run(std::vector<std::string> words) {
    // What follows "--" is the user's command, whatever it looks like.
    if (const auto dashes = std::ranges::find(words, "--"); dashes != words.end()) {
      m_command.emplace(dashes + 1, words.end());
      words.erase(dashes, words.end());
    }
    m_workspace.language = asked_language(words).value_or(m_workspace.language);
    respell(words, m_command.has_value());
    try {
      std::ranges::reverse(words);
      m_app.parse(words);
    } catch (const CLI::CallForHelp&) {
      return conclude(help(m_app), m_workspace.language);
    } catch (const CLI::Success& version) {
      return m_app.exit(version);
    } catch (const CLI::ParseError& error) {
      return conclude(bad_input(complaint(m_app, error)), m_workspace.language);
    }
    if (!m_action) {
      std::cerr << help(m_app).in(m_workspace.language);
      return k_wrong_call;
    }
    return m_action();
  }

private:
  CLI::App* add_command(const std::string& name, std::function<int()> action) {
    CLI::App* command = m_app.add_subcommand(name);
    command->callback([this, action = std::move(action)] { m_action = action; });
    command
        ->add_option_function<std::string>(
            "--lang",
            [this](const std::string& given) { m_workspace.language = *parse_enum<Language>(given); })
        ->check(CLI::IsMember({"en", "zh"}));
    return command;
  }

  CLI::App* add(const std::string& name, const std::function<Result<Text>()>& action) {
    return add_command(name, [this, action] { return conclude(action(), m_workspace.language); });
  }

  void add_parameter(CLI::App& command, const Tool& tool, const Parameter& parameter, bool is_positional) {
    const std::string option = "--" + tools::dashed(parameter.name);
    if (parameter.type == Parameter::Type::boolean) {
      command.add_flag_callback(option, [&] { m_arguments[parameter.name] = true; });
      return;
    }
    const std::string names = is_positional ? parameter.name + "," + option : option;
    if (parameter.type == Parameter::Type::strings) {
      const auto take = [&](const std::vector<std::string>& values) { m_arguments[parameter.name] = values; };
      command.add_option_function<std::vector<std::string>>(names, take)
          ->type_name("TEXT...")
          ->allow_extra_args(is_positional);
    } else {
      const auto take = [&](const std::string& value) {
        m_arguments[parameter.name] = tools::typed_value(tool, parameter.name, value);
      };
      command.add_option_function<std::string>(names, take)
          ->type_name(type_name_of(parameter))
          ->group(parameter.traits.is_required ? k_needed : "Options");
    }
  }

  void add_tool(const Tool& tool, std::size_t positionals) {
    CLI::App* command = add_command(tools::dashed(tool.name), [this, &tool] { return call(tool); });
    for (std::size_t i = 0; i < tool.parameters.size(); ++i) {
      add_parameter(*command, tool, tool.parameters[i], i < positionals);
    }
    command->add_flag("--json", m_as_json);
    if (!tool.takes(tools::arg::k_timeout.name)) {
      command->add_option("--timeout", m_timeout_seconds)
          ->type_name("N")
          ->check(CLI::Range(0, INT_MAX).description(""));
    }
  }

  void add_serve() {
    CLI::App* command =
        add("serve", [this] { return serve(m_workspace, m_serve).map([] { return Text(); }); });
    command->add_option_function<std::string>("--http",
                                              [this](const std::string& address) { m_serve.http = address; });
    command->add_flag("--read-only", m_serve.is_read_only);
  }

  void add_install() {
    CLI::App* command = add("install", [this] { return install(m_workspace, m_install); });
    command->add_option("host", m_install.host)
        ->type_name("{claude,codex,opencode,cursor,vscode}")
        ->required();
    command->add_flag("--project", m_install.is_project);
    command->add_flag("--dry-run", m_install.is_dry_run);
  }

  void add_trust() {
    CLI::App* command = add("trust", [this] { return trust(m_workspace, m_trust); });
    command->add_option("path", m_trust.path)->type_name("PATH");
    command->add_flag("--revoke", m_trust.is_revoked);
  }

  void add_clean() {
    constexpr int k_century = 36500;
    CLI::App* command = add("clean", [this] { return clean(m_workspace.store, m_clean); });
    command->add_option_function<std::string>("case",
                                              [this](const std::string& name) { m_clean.name = name; });
    command->add_option("--older-than", m_clean.older_than_days)
        ->type_name("N")
        ->check(CLI::Range(0, k_century).description(""));
    command->add_flag("--dry-run", m_clean.is_dry_run);
  }

  void add_completion() {
    CLI::App* command = add("completion", [this]() -> Result<Text> {
      if (m_completed == "workflows") {
        return workflow_names(m_workspace.store, m_workspace.folder);
      }
      return m_completed == "cases" ? case_names(m_workspace.store) : completion_script(m_app);
    });
    command->add_option("names", m_completed)->check(CLI::IsMember({"cases", "workflows"}));
  }

  int call(const Tool& tool) {
    if (m_command && !tool.takes(tools::arg::k_command.name)) {
      return conclude(bad_input(say("cli.no_command_here")), m_workspace.language);
    }
    if (m_command &&
        (m_arguments.contains(tools::arg::k_command.name) || m_arguments.contains(tools::arg::k_path.name))) {
      return conclude(bad_input(say("cli.input_and_command")), m_workspace.language);
    }
    if (m_command) {
      m_arguments[tools::arg::k_command.name] = *m_command;
    }
    // What runs a command is never left to a default.
    if (tools::is_about_a_case(tool) && tool.effect == tools::Effect::reads) {
      m_arguments.emplace(tools::arg::k_case.name, "last");
    }
    if (m_arguments.value(tools::arg::k_path.name, "") == "-" && tool.takes(tools::arg::k_text.name)) {
      if (const Result<> spooled = spool_standard_input(); !spooled) {
        return conclude(Unexpected(spooled.error()), m_workspace.language);
      }
      m_arguments[tools::arg::k_path.name] = cases::k_standard_input;
    }
    return run_tool(m_workspace, tool, m_arguments, m_as_json, time_limit(tool));
  }

  /// A tool's own `timeout` bounds the command that it runs. When it runs none, it bounds the call.
  int time_limit(const Tool& tool) const {
    const bool runs_command = &tool == &m_workflow ? m_arguments.contains(tools::arg::k_command.name) ||
                                                         m_arguments.contains(tools::arg::k_shell.name)
                                                   : tools::runs_or_edits(tool, m_arguments);
    const Json own = m_arguments.value(tools::arg::k_timeout.name, Json());
    return own.is_number_integer() && !runs_command ? own.get<int>() : m_timeout_seconds;
  }

  CLI::App m_app;
  tools::Workspace m_workspace = tools::Workspace::from_environment();
  const Tool m_workflow = tools::workflow_tool();
  std::function<int()> m_action;
  Json m_arguments = Json::object();
  std::optional<std::vector<std::string>> m_command;
  bool m_as_json = false;
  int m_timeout_seconds = 0;
  ServeOptions m_serve;
  InstallOptions m_install;
  TrustOptions m_trust;
  CleanOptions m_clean;
  std::string m_completed;
};

}  // namespace

int run(std::vector<std::string> words) {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then reported like a full disk.
  // An environment that the user has activated is their choice.
  if (!environment_variable("VIRTUAL_ENV") && !environment_variable("PYTHONPATH")) {
    const std::string path = python::with_own_environment(
        own_program().value_or(""), environment_variable("PATH").value_or("/usr/bin:/bin"));
    setenv("PATH", path.c_str(), 1);  // NOLINT(concurrency-mt-unsafe): there is no other thread yet
  }
  return CommandLine().run(std::move(words));
}

}  // namespace ptodiag::cli
