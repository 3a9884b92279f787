#include "rerun/launch.hpp"

#include "checkout/checkout.hpp"
#include "rerun/calculator.hpp"
#include "rerun/install_record.hpp"
#include "rerun/interpreter.hpp"
#include "rerun/kernel_folders.hpp"
#include "rerun/switches.hpp"
#include "support/strings.hpp"
#include "symbols/symbolizer.hpp"

#include <algorithm>

namespace ptodiag::rerun {
namespace {

constexpr const char* k_config_variable = "TILEFWK_CONFIG_PATH";
constexpr const char* k_config_name = "tile_fwk_config.json";
constexpr std::size_t k_max_script_bytes = std::size_t{4} << 20U;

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

/// A pass on another install, or without a variable, says nothing of the failure. An upgrade or a rebuild in
/// place may be the fix, and so may a new set-up script.
void compare_with_first_run(const cases::Manifest& manifest, const Plan& plan, Rerun& run) {
  const cases::Attempt* first = manifest.plain_attempt();
  const InstallChange change = first != nullptr ? change_of_install(*first, run.attempt) : InstallChange();
  if (plan.probe != run::Probe::instrument &&
      plan.probe != run::Probe::watch) {  // These rebuild it themselves.
    run.notes.push_back(change.what);
  }
  if (change.is_another && plan.command.setup == manifest.command.setup) {
    run.attempt.doubt = sentences({say("fix.another_install"), change.what});
  }
  if (const std::vector<std::string> missing = plan.command.inherited.missing_secrets(); !missing.empty()) {
    run.attempt.doubt = say("fix.secret_missing", {{"names", join(missing, ", ")}});
  }
}

/// A file that a variation changes is overlaid too, if only with itself.
std::map<fs::path, std::string> overlaid_files(const Plan& plan) {
  std::map<fs::path, std::string> files = plan.overlay.contents();
  for (const auto& [path, varied] : plan.screen.variations) {
    if (!files.contains(path)) {
      files[path] = read_file(path).value_or("");
    }
  }
  return files;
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

}  // namespace

Result<Launch> prepare(const cases::Case& subject, const Plan& plan, Rerun& run, const Context& context) {
  Launch prepared{plan.command};
  process::Command& command = prepared.command;
  TRY_ASSIGN(command.env, process::environment_of(plan.command, context));
  command.setup.clear();
  command.inherited = {command.env};  // What the set-up script has unset stays so.

  const Switches switches = Switches::of(plan.profiles, run.folder);
  TRY(create_folders(subject, switches, run.folder));
  Environment& settings = run.attempt.debug_settings;
  settings[k_profile_setting] = join(plan.profiles, ",");

  const auto interpreter = find_interpreter(command, plan.python, context);
  if (interpreter) {
    prepared.versions = interpreter->versions;
    run.attempt.install = record_install(*interpreter);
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
  if (const auto own = symbols::find_symbolizer(command.env); own && own != symbols::find_symbolizer()) {
    settings[symbols::k_symbolizer_variable] = *own;
  }
  if (plan.purpose != cases::Purpose::reproduce) {
    TRY_ASSIGN(const cases::Manifest manifest, subject.manifest());
    compare_with_first_run(manifest, plan, run);
  }
  keep_scripts(command, run.folder);
  python::AgentTasks tasks{
      .trace = run.folder / run::k_trace_folder, .server = plan.server, .is_quick = plan.is_trial};
  if (plan.computes_values()) {
    TRY_ASSIGN(tasks.calculator, calculator_for(interpreter, command, subject.home(), context));
  }
  if (!plan.screen.variations.empty()) {
    tasks.screen = run.folder / run::k_screen_folder;
    TRY(plan.screen.write(tasks.screen));
  }
  if (const auto changed = overlaid_files(plan); !changed.empty()) {
    TRY_ASSIGN(prepared.overlay, python::Overlay::create(run.folder / ".overlay", changed));
    tasks.overlay = &*prepared.overlay;
  }
  TRY_ASSIGN(command, python::with_agent(command, tasks, subject.home(), context));
  if (plan.adapt) {
    TRY(plan.adapt(command, run.folder));
  }
  return prepared;
}

Result<> launch(const Launch& ready, const Plan& plan, Rerun& run, const Context& context) {
  const std::int64_t started_ns = Fingerprint::of(run.folder).modified_ns;  // By the file system's clock.
  process::RunOptions options = plan.options;
  options.label = options.label.empty() ? plan.command.brief() : options.label;
  options.folder = run.folder;
  std::optional<KernelFolders> kernels;
  if (run.attempt.debug_settings.contains("global.codegen.fixed_output_path")) {
    kernels.emplace(ready.command.cwd, run.folder / "work/pypto");
  }
  TRY_ASSIGN(run.attempt.outcome, process::run(ready.command, run.folder / k_console, context, options));
  keep_build_dumps(plan.command, run.folder, started_ns);
  if (const auto unread = ready.overlay ? ready.overlay->unread() : std::vector<fs::path>();
      !unread.empty()) {
    run.attempt.doubt = say("fix.unread", {{"file", unread.front().string()}});
  }
  return {};
}

bool builds_itself(const process::Command& command) {
  return contains(command.str(), "build_ci.py");
}

}  // namespace ptodiag::rerun
