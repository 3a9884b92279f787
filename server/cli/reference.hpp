#pragma once

#include <string>
#include <vector>

namespace ptodiag::cli {

/// docs/tools.md, from the tool table.
std::string tool_reference();

/// A subcommand, and the words that may follow it.
struct Completion {
  std::string command;
  std::vector<std::string> words;
};

/// For bash, and for zsh through its bash compatibility.
std::string completion_script(const std::vector<Completion>& commands);

}  // namespace ptodiag::cli
