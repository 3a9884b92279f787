#pragma once

#include "support/files.hpp"

#include <string>
#include <vector>

namespace ptodiag::logs {

/// Inside an output folder: what the simulator's timing model wrote, and its model of values, which needs
/// CANN.
constexpr std::string_view k_cost_model_folder = "CostModelSimulationOutput";
constexpr std::string_view k_value_model_folder = "PvModelOutput";

/// The files that one run of a PyPTO program left.
struct RunFiles {
  fs::path root;                        ///< The folder that holds them.
  std::vector<int> pids;                ///< Several for a distributed run; none when no name tells.
  std::vector<fs::path> logs;           ///< Written by a logger, oldest first.
  std::vector<fs::path> consoles;       ///< Captured output and pasted text.
  std::vector<fs::path> verifier_logs;  ///< Inside `outputs`.
  std::vector<fs::path> outputs;  ///< Folders of dumps or kernels, such as output_<date>_<time>_<usec>_<pid>.
  std::vector<fs::path> scripts;  ///< The Python files found near them.
  std::vector<fs::path> binaries;       ///< Kernels that the runtime dumped under extra-info/data-dump.
  fs::path symbolizer;                  ///< For those, where only a rerun's own environment has one.
  std::vector<std::string> older_runs;  ///< The runs that were passed over, by pid and time or by console.
  std::vector<Text> notes;              ///< What could not be read, and what was guessed.

  /// Logs, then consoles, then the verifier's logs.
  std::vector<fs::path> text_files() const;
};

/// The newest run at `input`: a file, or a folder at any level of the usual layout.
Result<RunFiles> find_run(const fs::path& input);

/// The same in a folder that was made for one command, where no file is too old to be part of the run.
Result<RunFiles> find_run_of_command(const fs::path& folder);

}  // namespace ptodiag::logs
