#pragma once

#include "cases/case.hpp"
#include "process/run.hpp"
#include "python/agent.hpp"
#include "run/experiment.hpp"
#include "support/context.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace ptodiag::rerun {

using cases::k_console;
/// Hidden, so that what a probe leaves in an attempt is not read as the run's own logs and dumps.
constexpr const char* k_probe_folder = ".probe";
/// Among an attempt's debug settings.
constexpr const char* k_profile_setting = "profile";
/// The profile that computes the kernels on the CPU.
constexpr const char* k_values_profile = "values";

/// An experiment on a case: what it is for, and how it is started.
struct Plan : run::Experiment {
  cases::Purpose purpose = cases::Purpose::reproduce;
  std::string python;  ///< For a command that shows no interpreter.
  run::Probe probe = run::Probe::none;
  Text means;
  const python::WarmServer* server = nullptr;
  /// Last changes to the command, once the run has a folder.
  std::function<Result<>(process::Command&, const fs::path& folder)> adapt;
  process::RunOptions options;

  bool computes_values() const { return std::ranges::count(profiles, k_values_profile) > 0; }
};

/// A run that we make.
struct Rerun {
  cases::Attempt attempt;
  fs::path folder;  ///< Holds the console, logs/, output/, and copies of the config and the scripts.
  std::vector<Text> notes;
};

/// A plan that is ready to start.
struct Launch {
  process::Command command;  ///< With the debug settings and the agent added.
  Environment versions;
  std::optional<python::Overlay> overlay;
};

/// Fills the run's folder, and notes its debug settings.
Result<Launch> prepare(const cases::Case& subject, const Plan& plan, Rerun& run, const Context& context);

/// Runs it to its end, and notes the outcome.
Result<> launch(const Launch& ready, const Plan& plan, Rerun& run, const Context& context);

/// Whether the command is PyPTO's build script, which builds the C++ tests that it runs.
bool builds_itself(const process::Command& command);

}  // namespace ptodiag::rerun
