#pragma once

#include "support/text.hpp"

#include <string>
#include <vector>

namespace CLI {
class App;
class ParseError;
}  // namespace CLI

namespace ptodiag::cli {

/// The options of the subcommand that `app` parsed, or without one the overview of all.
Text help(const CLI::App& app);

/// What is wrong with the words that `app` refused, and what was probably meant.
Text complaint(const CLI::App& app, const CLI::ParseError& error);

/// Its long options, such as "--json".
std::vector<std::string> options_of(const CLI::App& command);

}  // namespace ptodiag::cli
