#pragma once

#include "logs/digest.hpp"
#include "logs/run_files.hpp"
#include "process/command.hpp"

#include <optional>
#include <string>
#include <vector>

namespace ptodiag::diagnosis {

/// What is known of one run before any judgement.
struct Evidence {
  logs::RunFiles files;
  logs::Digest log;
  std::optional<int> exit_code;
  bool was_interrupted = false;    ///< The user stopped it, so its exit status says nothing about PyPTO.
  process::Command command;        ///< Empty for a recorded run.
  std::vector<logs::Frame> stack;  ///< From a debugger, at the event that ended the run.

  /// What could not be read, and why.
  std::vector<Text> notes() const {
    std::vector<Text> all = files.notes;
    all.insert(all.end(), log.notes.begin(), log.notes.end());
    return all;
  }
};

}  // namespace ptodiag::diagnosis
