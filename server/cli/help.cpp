#include "cli/help.hpp"

#include "support/strings.hpp"
#include "tools/framework/parameter.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <cctype>

namespace ptodiag::cli {
namespace {

/// "CASE" for the positional "case".
std::string placeholder_of(const CLI::Option& option) {
  std::string name = option.get_name(/*positional=*/true);
  std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::toupper(letter); });
  return name;
}

/// "--means switches|gdb", "--timeout N", "--json"; a positional by its placeholder.
std::string spelling_of(const CLI::Option& option) {
  const std::string choices = join(choices_of(option), "|");
  if (option.get_positional()) {
    return placeholder_of(option) + (choices.empty() ? "" : " " + choices);
  }
  const std::string type = option.get_type_name();
  return "--" + option.get_single_name() + " " + (choices.empty() ? type : choices);
}

Text row_for(const CLI::App& command, const CLI::Option& option) {
  constexpr std::size_t k_width = 22;
  std::string spelling = spelling_of(option);
  spelling += spelling.size() < k_width ? std::string(k_width - spelling.size(), ' ')
                                        : "\n  " + std::string(k_width, ' ');
  return fill(
      "  {spelling}{meaning}\n",
      {{"spelling", spelling}, {"meaning", tools::meaning_of(command.get_name(), option.get_single_name())}});
}

Text help_of(const CLI::App& command) {
  std::vector<const CLI::Option*> options = command.get_options();
  // CLI11 lists --help and --lang first, which matter least.
  std::ranges::stable_partition(options, [](const CLI::Option* option) {
    return !option->check_name("--help") && !option->check_name("--lang");
  });
  std::string call = "ptodiag " + command.get_name();
  Text rows;
  for (const CLI::Option* option : options) {
    if (option->get_positional()) {
      const bool is_needed = option->get_required() || option->get_group() == k_needed;
      call += is_needed ? " " + placeholder_of(*option) : " [" + placeholder_of(*option) + "]";
    }
    rows = fill("{rows}{row}", {{"rows", rows}, {"row", row_for(command, *option)}});
  }
  return say("usage.command",
             {{"purpose", say("help." + command.get_name())}, {"call", call}, {"rows", rows}});
}

}  // namespace

Text help(const CLI::App& app) {
  const CLI::App* const command = parsed_command(app);
  return command == nullptr ? say("usage.overview") : help_of(*command);
}

}  // namespace ptodiag::cli
