#pragma once

#include "cases/case.hpp"
#include "process/run.hpp"
#include "run/run.hpp"
#include "support/context.hpp"

#include <functional>
#include <string>
#include <vector>

namespace ptodiag::rerun {

using cases::k_console;
/// Hidden, so that what a probe leaves in an attempt is not read as the run's own logs and dumps.
constexpr const char* k_probe_folder = ".probe";

/// How to run a case's command once.
struct Plan {
  cases::Purpose purpose = cases::Purpose::reproduce;
  process::Command command;
  std::vector<std::string> profiles;  ///< Of knowledge/profiles.yaml.
  std::string python;                 ///< For a command that shows no interpreter.
  run::Probe probe = run::Probe::none;
  Text means;
  /// Last changes to the command, once the attempt has a folder.
  std::function<Result<>(process::Command&, const fs::path& folder)> adapt;
  process::RunOptions options;
};

struct Run {
  cases::Attempt attempt;  ///< Has its outcome.
  fs::path folder;         ///< Holds the console, logs/, output/, and copies of the config and the scripts.
  std::vector<Text> notes;
};

/// Adds an attempt to the case and runs it. A `reproduce` attempt becomes the subject, and its command the
/// case's. A command that cannot be started leaves no attempt.
Result<Run> run_attempt(const cases::Case& subject, const Plan& plan, const Context& context);

/// Stores what has been added to `run.attempt` since it ended.
Result<> save_attempt(const cases::Case& subject, const Run& run);

/// Reads what an attempt of `command` left in `folder`.
Result<run::Run> read_run(const cases::Attempt& attempt, const fs::path& folder,
                          const process::Command& command, const Context& context);

/// Points `manifest` at the run, as the one to diagnose.
void make_subject(cases::Manifest& manifest, const Run& run);

/// The profiles that the case was last reproduced with.
std::vector<std::string> profiles_of(const cases::Manifest& manifest);

/// Whether the command is PyPTO's build script, which builds the C++ tests that it runs.
bool builds_itself(const process::Command& command);

}  // namespace ptodiag::rerun
