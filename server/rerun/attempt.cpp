#include "rerun/attempt.hpp"

#include "cases/running.hpp"
#include "checkout/checkout.hpp"
#include "python/agent.hpp"
#include "rerun/interpreter.hpp"
#include "rerun/switches.hpp"
#include "run/run.hpp"
#include "support/identifiers.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::rerun {
namespace {

constexpr const char* k_config_variable = "TILEFWK_CONFIG_PATH";
constexpr const char* k_config_name = "tile_fwk_config.json";
constexpr const char* k_profile_setting = "profile";
constexpr std::size_t k_max_script_bytes = std::size_t{4} << 20U;

/// Creating the folder is what claims the number, so that concurrent calls get different ones.
Result<int> claim_number(const cases::Case& subject) {
  TRY(create_private_folder(subject.attempt_folder(1).parent_path()));
  for (int number = 1;; ++number) {
    std::error_code error;
    if (fs::create_directory(subject.attempt_folder(number), error)) {
      return number;
    }
    if (error) {
      return cannot_write(subject.attempt_folder(number), error);
    }
  }
}

/// The file that the command would read if left alone. A copy of another version's could break the run.
std::optional<fs::path> find_config(const process::Command& command, const Environment& environment,
                                    const std::optional<Interpreter>& interpreter) {
  std::vector<fs::path> candidates;
  if (const auto named = environment.find(k_config_variable); named != environment.end()) {
    candidates.push_back(fs::path(command.cwd) / named->second);
  }
  const std::string first_word(command.argv.empty() ? split(trim(command.shell), ' ').front()
                                                    : command.argv[0]);
  if (const auto program = process::find_program(first_word, environment, command.cwd)) {
    candidates.push_back(program->parent_path().parent_path() / "lib/configs" /
                         k_config_name);  // A C++ test.
  }
  std::vector<fs::path> in_checkouts{command.cwd};
  if (interpreter && interpreter->pypto && !builds_itself(command)) {
    candidates.push_back(interpreter->pypto->config_file());
    in_checkouts.insert(in_checkouts.begin(), interpreter->pypto->folder);  // An editable install.
  }
  if (const auto root = checkout::Checkout::find(in_checkouts)) {
    candidates.push_back(*root / "framework/src/interface/configs" / k_config_name);
  }
  const auto found = std::ranges::find_if(candidates, is_file);
  return found == candidates.end() ? std::nullopt : std::optional(*found);
}

/// Copies the Python files that the command names, so that a report can quote them after they were edited.
void keep_scripts(const process::Command& command, const fs::path& folder) {
  for (const fs::path& file : run::scripts_named_by(command)) {
    if (!builds_itself(command) && Fingerprint::of(file).size <= k_max_script_bytes) {
      std::error_code ignored;
      fs::copy_file(file, folder / file.filename(), ignored);
    }
  }
}

/// A C++ test that ignores TILE_FWK_OUTPUT_DIR dumps under the build folder, which the next build may clean.
void keep_build_dumps(const process::Command& command, const fs::path& folder, std::int64_t started_ns) {
  if (!list_folder(folder / "output").empty()) {
    return;
  }
  for (const char* place : {"build/output/bin/output", "build/output"}) {
    for (const fs::directory_entry& entry : list_folder(fs::path(command.cwd) / place)) {
      const fs::path name = entry.path().filename();
      if (name.native().starts_with("output_") && Fingerprint::of(entry.path()).modified_ns >= started_ns) {
        std::error_code ignored;
        fs::copy(entry.path(), folder / "output" / name, fs::copy_options::recursive, ignored);
      }
    }
  }
}

Result<> create_folders(const cases::Case& subject, const Switches& switches, const fs::path& folder) {
  for (const auto& [name, value] : switches.env) {
    if (value.starts_with(folder.native())) {
      TRY(create_private_folder(value));
    }
  }
  for (const auto& [link, target] : switches.shared) {
    TRY(create_private_folder(subject.folder() / target));
    std::error_code error;
    fs::create_directory_symlink(
        (subject.folder() / target).lexically_relative((folder / link).parent_path()), folder / link, error);
    if (error) {
      return cannot_write(folder / link, error);
    }
  }
  return {};
}

struct Prepared {
  process::Command command;
  Environment versions;
};

/// Fills the attempt's folder, and returns the command with the debug settings added.
Result<Prepared> prepare(const cases::Case& subject, const Plan& plan, Run& run, const Context& context) {
  Prepared prepared{plan.command};
  process::Command& command = prepared.command;
  TRY_ASSIGN(command.env, process::environment_of(plan.command, context));
  command.setup.clear();

  const Switches switches = Switches::of(plan.profiles, run.folder);
  TRY(create_folders(subject, switches, run.folder));
  Environment& settings = run.attempt.debug_settings;
  settings[k_profile_setting] = join(plan.profiles, ",");

  const auto interpreter = find_interpreter(command, plan.python, context);
  if (interpreter) {
    prepared.versions = interpreter->versions;
  }
  if (const auto config = find_config(command, command.env, interpreter)) {
    TRY_ASSIGN(Environment changed, write_config_copy(*config, switches.config, run.folder / k_config_name));
    settings.merge(changed);
    command.env[k_config_variable] = run.folder / k_config_name;
  } else {
    run.notes.push_back(say("rerun.no_config"));
  }
  for (const auto& [name, value] : switches.env) {
    // The caller's own choice wins, unless it would take evidence out of the case.
    if (!plan.command.env.contains(name) || value.starts_with(run.folder.native())) {
      command.env[name] = value;
    }
    if (!command.env[name].empty()) {
      settings[name] = command.env[name];
    }
  }
  keep_scripts(command, run.folder);
  TRY_ASSIGN(command, python::with_agent(command, {.trace = run.folder / run::k_trace_folder}, subject.home(),
                                         context));
  if (plan.adapt) {
    TRY(plan.adapt(command, run.folder));
  }
  return prepared;
}

Result<> execute(const cases::Case& subject, const Plan& plan, Run& run, const Context& context) {
  TRY_ASSIGN(const FileLock running, cases::mark_running(run.folder));
  const std::int64_t started_ns = Fingerprint::of(run.folder).modified_ns;  // By the file system's clock.
  TRY_ASSIGN(const Prepared prepared, prepare(subject, plan, run, context));
  const auto record = [&](cases::Manifest& manifest) {
    std::erase_if(manifest.attempts, [&](const auto& other) { return other.number == run.attempt.number; });
    manifest.attempts.push_back(run.attempt);
    std::ranges::sort(manifest.attempts, {}, &cases::Attempt::number);
    if (plan.purpose == cases::Purpose::reproduce) {
      make_subject(manifest, run);
      manifest.command = plan.command;
      manifest.versions = prepared.versions;
      manifest.first_symptom = {};
    }
  };
  TRY(subject.update(record));  // Now, so that what a killed ptodiag had captured can still be diagnosed.

  process::RunOptions options = plan.options;
  options.label = plan.command.brief();
  TRY_ASSIGN(run.attempt.outcome, process::run(prepared.command, run.folder / k_console, context, options));
  keep_build_dumps(plan.command, run.folder, started_ns);
  TRY(subject.update(record));
  return {};
}

}  // namespace

Result<Run> run_attempt(const cases::Case& subject, const Plan& plan, const Context& context) {
  TRY_ASSIGN(const cases::Manifest before, subject.manifest());
  TRY_ASSIGN(const int number, claim_number(subject));
  Run run{.attempt = {.number = number,
                      .purpose = plan.purpose,
                      .started = time_now(),
                      .probe = plan.probe,
                      .means = plan.means},
          .folder = subject.attempt_folder(number)};
  const Result<> executed = execute(subject, plan, run, context);
  if (executed) {
    return run;
  }
  if (Fingerprint::of(run.folder / k_console).size == 0) {
    TRY(subject.update([&](cases::Manifest& manifest) {
      auto attempts = std::move(manifest.attempts);
      std::erase_if(attempts, [&](const cases::Attempt& other) { return other.number == number; });
      if (manifest.subject == number) {
        manifest = before;
      }
      manifest.attempts = std::move(attempts);
    }));
    std::error_code ignored;
    fs::remove_all(run.folder, ignored);
  }
  return Unexpected(executed.error());
}

Result<> save_attempt(const cases::Case& subject, const Run& run) {
  TRY(subject.update([&](cases::Manifest& manifest) {
    std::ranges::replace_if(
        manifest.attempts, [&](const cases::Attempt& other) { return other.number == run.attempt.number; },
        run.attempt);
  }));
  return {};
}

Result<run::Run> read_run(const cases::Attempt& attempt, const fs::path& folder,
                          const process::Command& command, const Context& context) {
  TRY_ASSIGN(logs::RunFiles files, logs::find_run_of_command(folder));
  TRY_ASSIGN(logs::Digest log, logs::digest(files, context));
  const auto& outcome = attempt.outcome;
  return run::Run({.files = std::move(files),
                   .log = std::move(log),
                   .exit_code = outcome ? std::optional(outcome->status) : std::nullopt,
                   .was_interrupted = !outcome || outcome->ending == process::Ending::interrupted,
                   .command = command,
                   .stack = attempt.stack});
}

void make_subject(cases::Manifest& manifest, const Run& run) {
  manifest.subject = run.attempt.number;
  manifest.input = run.folder;
  manifest.exit_code = run.attempt.outcome ? std::optional(run.attempt.outcome->status) : std::nullopt;
}

std::vector<std::string> profiles_of(const cases::Manifest& manifest) {
  std::string names = "pass";
  for (const cases::Attempt& attempt : manifest.attempts) {
    if (attempt.purpose == cases::Purpose::reproduce && attempt.debug_settings.contains(k_profile_setting)) {
      names = attempt.debug_settings.at(k_profile_setting);
    }
  }
  const std::vector<std::string_view> parts = split(names, ',');
  return {parts.begin(), parts.end()};
}

bool builds_itself(const process::Command& command) {
  return contains(command.str(), "build_ci.py");
}

}  // namespace ptodiag::rerun
