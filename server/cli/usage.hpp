#pragma once

#include "support/text.hpp"

#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
class ParseError;
}  // namespace CLI

namespace ptodiag::cli {

/// The subcommand that `app` parsed, if any.
const CLI::App* parsed_command(const CLI::App& app);

/// What is wrong with the words that `app` refused, and what was probably meant.
Text complaint(const CLI::App& app, const CLI::ParseError& error);

/// Its long options, such as "--json".
std::vector<std::string> options_of(const CLI::App& command);

/// The values that the option's type name lists, as in "{en,zh}".
std::vector<std::string> choices_of(const CLI::Option& option);

}  // namespace ptodiag::cli
