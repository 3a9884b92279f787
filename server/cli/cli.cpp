#include "cli/cli.hpp"

#include "cli/commands.hpp"
#include "cli/reference.hpp"
#include "cli/terminal.hpp"
#include "support/resources.hpp"
#include "support/strings.hpp"
#include "tools/arguments.hpp"
#include "tools/table.hpp"
#include "tools/workflow_driver.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <iostream>

namespace ptodiag::cli {
namespace {

using tools::Parameter;
using tools::Tool;

constexpr int k_wrong_call = 2;
constexpr const char* k_examples = R"(Examples:
  ptodiag diagnose -- python kernel.py    run it with logs and dumps on, and diagnose it
  ptodiag diagnose run-folder/            diagnose a recorded run, a log or an archive
  ptodiag diagnose - < error.txt          diagnose pasted text
  ptodiag explain F40005)";

/// The command line: a subcommand for each tool of the table, and the few that only it has.
class CommandLine {
public:
  CommandLine() : m_app("Finds why a PyPTO run failed, and what to change.", "ptodiag") {
    m_app.set_version_flag("--version", "ptodiag " + std::string(product_version()));
    m_app.require_subcommand(0, 1);
    m_app.footer(k_examples);
    for (const Tool& tool : tools::all_tools()) {
      add_tool(tool, 1);
    }
    add_tool(m_workflow, 2);
    add_serve();
    add_install();
    add_clean();
    add("completion", "Print the completion script for bash and zsh.", [this] { return completion_script(completions()); });
    add("reference", "Print the reference of the tools, as Markdown.", tool_reference);
  }

  int run(std::vector<std::string> words) {
    // What follows "--" is the user's command, whatever it looks like.
    if (const auto dashes = std::ranges::find(words, "--"); dashes != words.end()) {
      m_command.emplace(dashes + 1, words.end());
      words.erase(dashes, words.end());
    }
    if (!words.empty() && words.front() == "diagnose" && (m_command || std::ranges::count(words, "--shell") > 0)) {
      words.front() = "reproduce";
      words.insert(words.begin() + 1, "--diagnose");
    }
    if (!words.empty() && tools::find_tool(words.front()) != nullptr) {
      words.front() = tools::dashed(words.front());
    }
    try {
      std::ranges::reverse(words);
      m_app.parse(words);
    } catch (const CLI::ParseError& error) {
      return m_app.exit(error) == 0 ? 0 : k_wrong_call;
    }
    if (!m_action) {
      std::cerr << m_app.help();
      return k_wrong_call;
    }
    return m_action();
  }

private:
  CLI::App* add_command(const std::string& name, const std::string& description, std::function<int()> action) {
    CLI::App* command = m_app.add_subcommand(name, description);
    command->callback([this, action = std::move(action)] { m_action = action; });
    command->add_option_function<std::string>("--lang", [this](const std::string& name_given) { m_workspace.language = *parse_enum<Language>(name_given); },
                                              "Language of the output; by default the locale's")
        ->check(CLI::IsMember({"en", "zh"}));
    return command;
  }

  CLI::App* add(const std::string& name, const std::string& description, const std::function<Result<Text>()>& action) {
    return add_command(name, description, [this, action] { return conclude(action(), m_workspace.language); });
  }

  void add_parameter(CLI::App& command, const Tool& tool, const Parameter& parameter, bool is_positional) {
    const std::string option = "--" + tools::dashed(parameter.name);
    const std::string help = parameter.description + (parameter.choices.empty() ? "" : " {" + join(parameter.choices, ",") + "}");
    if (parameter.type == Parameter::Type::boolean) {
      command.add_flag_callback(option, [&] { m_arguments[parameter.name] = true; }, help);
      return;
    }
    const std::string names = is_positional ? parameter.name + "," + option : option;
    if (parameter.type == Parameter::Type::strings) {
      const auto take = [&](const std::vector<std::string>& values) { m_arguments[parameter.name] = values; };
      command.add_option_function<std::vector<std::string>>(names, take, help)->allow_extra_args(is_positional);
    } else {
      const auto take = [&](const std::string& value) { m_arguments[parameter.name] = tools::typed_value(tool, parameter.name, value); };
      command.add_option_function<std::string>(names, take, help)->type_name(parameter.type == Parameter::Type::integer ? "N" : "TEXT");
    }
  }

  void add_tool(const Tool& tool, std::size_t positionals) {
    CLI::App* command = add_command(tools::dashed(tool.name), tool.description, [this, &tool] { return call(tool); });
    for (std::size_t i = 0; i < tool.parameters.size(); ++i) {
      add_parameter(*command, tool, tool.parameters[i], i < positionals);
    }
    command->add_flag("--json", m_as_json, "Print the structured result");
    if (!takes(tool, "timeout")) {
      command->add_option("--timeout", m_timeout_seconds, "Give up after this many seconds")->check(CLI::NonNegativeNumber);
    }
    if (tool.name == "diagnose") {
      command->footer("With -- COMMAND..., runs the command first and takes the options of reproduce.\nWith - as the path, reads the text from standard input.");
    }
  }

  void add_serve() {
    CLI::App* command = add("serve", "Serve the tools over MCP, on stdio or HTTP.",
                            [this] { return serve(m_workspace, m_serve).map([] { return Text(); }); });
    command->add_option_function<std::string>("--http", [this](const std::string& address) { m_serve.http = address; },
                                              "[ADDR:]PORT for Streamable HTTP; the token is PTODIAG_TOKEN");
    command->add_flag("--read-only", m_serve.is_read_only, "Offer nothing that runs a command or edits a file");
  }

  void add_install() {
    CLI::App* command = add("install", "Register the server and the skills with an AI coding assistant.",
                            [this] { return install(m_workspace, m_install); });
    command->add_option("host", m_install.host, "claude, codex, opencode, cursor or vscode")->required();
    command->add_flag("--project", m_install.is_project, "For the project in this folder, not for the user");
    command->add_flag("--dry-run", m_install.is_dry_run, "Show what would change");
  }

  void add_clean() {
    constexpr int k_century = 36500;
    CLI::App* command = add("clean", "Delete old cases.", [this] { return clean(m_workspace.store, m_clean); });
    command->add_option("--older-than", m_clean.older_than_days, "Days since a case was last used; 0 for all")
        ->capture_default_str()
        ->check(CLI::Range(0, k_century));
    command->add_flag("--dry-run", m_clean.is_dry_run, "Only count them");
  }

  static bool takes(const Tool& tool, std::string_view name) {
    return std::ranges::count(tool.parameters, name, &Parameter::name) > 0;
  }

  int call(const Tool& tool) {
    if (m_command && !takes(tool, "command")) {
      return conclude(bad_input(say("cli.no_command_here")), m_workspace.language);
    }
    if (m_command) {
      m_arguments["command"] = *m_command;
    }
    if (m_arguments.value("path", "") == "-" && takes(tool, "text")) {
      const Result<std::string> text = read_standard_input();
      if (!text) {
        return conclude(Failure(text.error()), m_workspace.language);
      }
      m_arguments.erase("path");
      m_arguments["text"] = *text;
    }
    return run_tool(m_workspace, tool, m_arguments, m_as_json, m_timeout_seconds);
  }

  std::vector<Completion> completions() const {
    std::vector<Completion> commands;
    for (const CLI::App* command : m_app.get_subcommands({})) {
      Completion& completion = commands.emplace_back(Completion{command->get_name()});
      for (const CLI::Option* option : command->get_options()) {
        for (const std::string& name : option->get_lnames()) {
          completion.words.push_back("--" + name);
        }
      }
    }
    return commands;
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
  CleanOptions m_clean;
};

}  // namespace

int run(std::vector<std::string> words) {
  return CommandLine().run(std::move(words));
}

}  // namespace ptodiag::cli
