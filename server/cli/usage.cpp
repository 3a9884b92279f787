#include "cli/usage.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>

namespace ptodiag::cli {
namespace {

Text suggestion(const std::string& word, const std::vector<std::string>& known) {
  const std::vector<std::string> near = near_matches(word, known, 1);
  return near.empty() ? Text() : say("usage.did_you_mean", {{"name", near.front()}});
}

Text stray_word(const CLI::App& app, const std::string& word) {
  const CLI::App* const command = parsed_command(app);
  if (command == nullptr || !app.remaining().empty()) {
    std::vector<std::string> names;
    for (const CLI::App* known : app.get_subcommands({})) {
      names.push_back(known->get_name());
    }
    return sentences({say("usage.no_such_command", {{"word", word}}), suggestion(word, names)});
  }
  const std::string& name = command->get_name();
  const std::string option = word.substr(0, word.find('='));
  if (name == "diagnose" && std::ranges::count(options_of(*app.get_subcommand("reproduce")), option) > 0) {
    return say("usage.needs_command", {{"word", option}});
  }
  if (name == "reproduce" && option == "--exit-code") {
    return say("usage.exit_code_of_command");
  }
  const Text hint = name == "diagnose" || name == "reproduce"
                        ? say("usage.command_after_dashes", {{"command", name}})
                        : Text();
  if (word.starts_with('-')) {
    const Text near = suggestion(option, options_of(*command));
    return sentences({say("usage.no_such_option", {{"word", option}}), near.empty() ? hint : near});
  }
  return sentences({say("usage.extra_word", {{"word", word}}), hint});
}

}  // namespace

const CLI::App* parsed_command(const CLI::App& app) {
  return app.get_subcommands().empty() ? nullptr : app.get_subcommands().front();
}

Text complaint(const CLI::App& app, const CLI::ParseError& error) {
  const CLI::App* const command = parsed_command(app);
  const std::vector<std::string> strays = app.remaining(true);
  return sentences({strays.empty() ? Text(std::string(error.what()) + ".") : stray_word(app, strays.front()),
                    say("usage.see_help",
                        {{"command", command == nullptr ? "ptodiag" : "ptodiag " + command->get_name()}})});
}

std::vector<std::string> options_of(const CLI::App& command) {
  std::vector<std::string> names;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) {
      names.push_back("--" + name);
    }
  }
  return names;
}

std::vector<std::string> choices_of(const CLI::Option& option) {
  static const Pattern listed(R"(\{([\w,-]+)\})");
  const std::string type = option.get_type_name();
  const auto match = listed.search(type);
  if (!match) {
    return {};
  }
  const std::vector<std::string_view> choices = split((*match)[1], ',');
  return {choices.begin(), choices.end()};
}

}  // namespace ptodiag::cli
