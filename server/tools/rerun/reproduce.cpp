#include "cases/investigation.hpp"
#include "rerun/device.hpp"
#include "rerun/missing_setup.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"
#include "tools/definitions.hpp"
#include "tools/rerun/reruns.hpp"

#include <tuple>

namespace ptodiag::tools {

namespace arg {
enum class Profile { pass, codegen, aicore, aicore_print, values };
constexpr auto enum_names(Profile) {
  return names("pass", "codegen", "aicore", "aicore-print", "values");
}

constexpr Argument<Profile> k_profile{"profile"};
constexpr Argument<bool> k_diagnose{"diagnose"};
constexpr Argument<bool> k_runtime_debug{"runtime_debug"};
constexpr Argument<bool> k_fixed_cce{"fixed_cce"};
constexpr Argument<int> k_single_commit{"single_commit"};
}  // namespace arg

namespace {

/// `command` with what the call says about it. Paths are made absolute, so that it can be rerun from
/// anywhere.
Result<process::Command> command_of(const Call& call, process::Command command) {
  if (call.has(arg::k_command) && call.has(arg::k_shell)) {
    return bad_input(say("rerun.command_and_shell"));
  }
  if (call.has(arg::k_command) || call.has(arg::k_shell)) {
    command.argv = call.get(arg::k_command);
    command.shell = call.get(arg::k_shell);
    command.inherited = process::Inheritance::from_caller();
  }
  // This run becomes the one that later ones must be like.
  std::erase_if(command.inherited.secrets,
                [](const std::string& name) { return !environment_variable(name); });
  // As in a shell, NAME=VALUE in front of the program sets a variable.
  static const Pattern shape(R"((?s)\A([A-Za-z_]\w*)=(.*)\z)");
  std::vector<std::string> assignments = call.get(arg::k_env);
  while (!command.argv.empty() && shape.found_in(command.argv.front())) {
    assignments.push_back(command.argv.front());
    command.argv.erase(command.argv.begin());
  }
  if (command.empty()) {
    return bad_input(say("rerun.no_command"));
  }
  if (call.has(arg::k_cwd) || command.cwd.empty()) {
    command.cwd = absolute_path(call.workspace().folder / call.get(arg::k_cwd));
  }
  // Assistants often put a whole line into one word.
  if (command.argv.size() == 1 && contains(command.argv[0], " ") &&
      !is_file(fs::path(command.cwd) / command.argv[0])) {
    return bad_input(say("rerun.line_as_word", {{"word", command.argv[0]}}));
  }
  if (call.has(arg::k_setup)) {
    const std::string setup = call.get(arg::k_setup);
    command.setup = setup.empty() ? "" : absolute_path(call.workspace().folder / setup);
  } else if (command.setup.empty()) {
    command.setup = call.settings().setup;
  }
  for (const std::string& assignment : assignments) {
    const auto match = shape.search(assignment);
    if (!match) {
      return bad_input(say("rerun.bad_variable", {{"text", assignment}}));
    }
    command.env[match->str(1)] = match->str(2);
  }
  command.timeout_seconds = call.get(arg::k_timeout).value_or(command.timeout_seconds);
  return command;
}

Result<rerun::Plan> plan_of(const Call& call, const cases::Manifest& earlier) {
  rerun::Plan plan;
  plan.profiles = rerun::profiles_of(earlier);
  plan.python = call.settings().python;
  TRY_ASSIGN(plan.command, command_of(call, earlier.command));
  if (call.has(arg::k_profile)) {
    plan.profiles = {std::string(name_of(*call.get(arg::k_profile)))};
  }
  for (const auto& [flag, profile] :
       {std::pair{arg::k_runtime_debug, "runtime-debug"}, {arg::k_fixed_cce, "fixed-cce"}}) {
    if (call.has(flag)) {
      std::erase(plan.profiles, profile);
    }
    if (call.get(flag)) {
      plan.profiles.emplace_back(profile);
    }
  }
  return plan;
}

Reply reply_for(const Call& call, const cases::Case& subject, const rerun::Rerun& run) {
  const process::Outcome& outcome = *run.attempt.outcome;
  const bool has_failed = !outcome.succeeded() && !outcome.was_stopped();
  // A diagnosis says so itself, or finds a failure in spite of the status.
  const bool seems_fine =
      outcome.succeeded() && run.attempt.probe == run::Probe::none && !call.get(arg::k_diagnose);
  std::vector<Text> lines{describe_ending(run.attempt),
                          seems_fine ? say("rerun.not_reproduced") : run.attempt.result};
  lines.insert(lines.end(), run.notes.begin(), run.notes.end());
  return {.data = {{"case", subject.id()},
                   {"attempt", run.attempt.number},
                   {"reproduced", has_failed},
                   {"ending", outcome.ending},
                   {"exit_code", outcome.status},
                   {"folder", run.folder.string()},
                   {"notes", call.show_all(run.notes)}},
          .text = show_lines(call, lines)};
}

Result<Reply> reproduce(Call& call) {
  const cases::Store& store = call.workspace().store;
  std::optional<cases::Case> subject;
  cases::Manifest earlier;
  if (call.has(arg::k_case)) {
    TRY_ASSIGN(subject, store.open(call.get(arg::k_case)));
    TRY_ASSIGN(earlier, subject->manifest());
  }
  TRY_ASSIGN(const rerun::Plan plan, plan_of(call, earlier));
  std::string source = earlier.source;
  if (call.has(arg::k_source)) {
    TRY_ASSIGN(const checkout::Checkout* checkout, call.checkout());
    source = checkout->root();
  }
  if (!subject) {
    TRY_ASSIGN(subject, store.create({}));
  }
  TRY(subject->update([&](cases::Manifest& manifest) { manifest.source = source; }));

  const auto device = call.get(arg::k_single_commit);
  auto run = device ? rerun::run_in_single_commit(*subject, plan, store.home(), *device, call.context())
                    : rerun::run_attempt(*subject, plan, call.context());
  if (!run) {
    if (!call.has(arg::k_case) && !is_folder(subject->attempt_folder(1))) {
      std::ignore = cases::remove_case(*subject);  // Nothing ran, so there is nothing to keep.
    }
    return Unexpected(run.error());
  }
  call.context().absorb_interrupt();
  TRY(call.context().check());
  run->notes.push_back(run->attempt.outcome->limit_notice());
  if (const Text advice = rerun::missing_setup(plan.command, *run); !advice.empty()) {
    run->notes.insert(run->notes.begin(), advice);
  }

  Reply reply = reply_for(call, *subject, *run);
  if (call.get(arg::k_diagnose)) {
    return with_diagnosis(call, *subject, reply);
  }
  TRY(call.investigate(*subject));
  reply.text +=
      show_lines(call, {say("rerun.files_in", {{"case", subject->id()}, {"folder", run->folder.string()}})});
  reply.next = {{"diagnose", {{"case", subject->id()}}}};
  return reply;
}

}  // namespace

Tool reproduce_tool() {
  std::vector<Parameter> parameters = command_parameters();
  parameters.insert(parameters.end(), {arg::k_diagnose, arg::k_case, arg::k_profile, arg::k_runtime_debug,
                                       arg::k_fixed_cce, arg::k_single_commit, arg::k_source});
  return {
      .name = "reproduce",
      .description =
          "Run a failing PyPTO command with debug logs and graph dumps on, into a case. Edits no file.",
      .parameters = std::move(parameters),
      .fields = {{"case", "string"}, {"reproduced", "boolean"}, {"exit_code", "integer"}, {"notes", "array"}},
      .effect = Effect::runs,
      .handler = reproduce};
}

}  // namespace ptodiag::tools
