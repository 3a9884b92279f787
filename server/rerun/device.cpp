#include "rerun/device.hpp"

#include "process/run.hpp"
#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/secrets.hpp"
#include "support/strings.hpp"

namespace ptodiag::rerun {
namespace {

constexpr const char* k_driver_tools = "/usr/local/Ascend/driver/tools";
constexpr int k_timeout_seconds = 60;

/// The driver's msnpureport, for one device.
class DriverTool {
public:
  static Result<DriverTool> find(int device, const process::Command& user, const Context& context) {
    TRY_ASSIGN(Environment environment, process::environment_of(user, context));
    environment["PATH"] += std::string(":") + k_driver_tools;
    const auto program = process::find_program("msnpureport", environment);
    if (!program) {
      return failed(say("rerun.no_msnpureport", {{"folder", k_driver_tools}}));
    }
    DriverTool tool;
    tool.m_command = user.beside({*program, "config", "-d", std::to_string(device)});
    tool.m_command.timeout_seconds = k_timeout_seconds;
    std::erase_if(tool.m_command.env,  // The journal stores the command.
                  [](const auto& variable) { return is_secret(variable.first, variable.second); });
    return tool;
  }

  /// Also learns whether the tool takes this for a container: it demands --docker there, and refuses it
  /// elsewhere.
  Result<bool> is_single_commit_on(const Context& context) {
    TRY_ASSIGN(process::Captured answer, process::capture(with({"--get"}), context));
    if (contains(answer.out + answer.err, "should be used with --docker")) {
      m_command.argv.emplace_back("--docker");
      TRY_ASSIGN(answer, process::capture(with({"--get"}), context));
    }
    // | Aic Singlecommit               | Enable                         |
    static const Pattern row(R"((?i)singlecommit[\s|:]+(enable|disable))");
    const auto state = row.search(answer.out);
    if (!state) {
      return refusal("rerun.single_commit_unknown", with({"--get"}), answer);
    }
    return to_lower((*state)[1]) == "enable";
  }

  process::Command setting(bool is_on) const { return with({"--set", "--singlecommit", is_on ? "1" : "0"}); }

  static Unexpected refusal(const char* message, const process::Command& command,
                            const process::Captured& answer) {
    return failed(say(message, {{"command", command.str()},
                                {"output", shorten(printable(trim(answer.err + answer.out)), 400)}}));
  }

private:
  process::Command with(std::initializer_list<std::string> action) const {
    process::Command command = m_command;
    command.argv.insert(command.argv.begin() + 2, action);
    return command;
  }

  process::Command m_command;
};

/// The failure stays the case's subject, and the run that passed becomes a probe of it.
Result<> keep_as_evidence(const cases::Case& subject, const cases::Manifest& before, Rerun& run) {
  run.attempt.purpose = cases::Purpose::probe;
  run.attempt.result = say("diagnosis.missing_synchronisation");
  run.attempt.failed_pass = "";
  TRY(subject.update([&](cases::Manifest& manifest) {
    manifest.subject = before.subject;
    manifest.input = before.input;
    manifest.exit_code = before.exit_code;
  }));
  return save_attempt(subject, run);
}

}  // namespace

Result<edits::Journal> switch_on_single_commit(const fs::path& home, int device, const process::Command& user,
                                               const Context& context) {
  TRY_ASSIGN(DriverTool tool, DriverTool::find(device, user, context));
  TRY_ASSIGN(edits::Journal journal,
             edits::Journal::open(home, "device " + std::to_string(device), edits::Lifetime::call));
  TRY_ASSIGN(const bool was_on, tool.is_single_commit_on(context));
  if (!was_on) {
    TRY(journal.undo_with(tool.setting(false)));
    TRY_ASSIGN(const process::Captured set, process::capture(tool.setting(true), context));
    if (!set.outcome.succeeded()) {
      return DriverTool::refusal("rerun.single_commit_failed", tool.setting(true), set);
    }
  }
  return journal;
}

Result<Rerun> run_in_single_commit(const cases::Case& subject, Plan plan, const fs::path& home, int device,
                                   const Context& context) {
  TRY_ASSIGN(edits::Journal journal, switch_on_single_commit(home, device, plan.command, context));
  plan.means = say("rerun.means_single_commit", {{"device", device}});
  plan.probe = run::Probe::single_commit;
  TRY_ASSIGN(const cases::Manifest before, subject.manifest());
  auto run = run_attempt(subject, plan, context);
  TRY_ASSIGN(const edits::Restoration restored, journal.restore());
  if (!run) {
    return Unexpected(run.error().leaving(sentences(restored.notes)));
  }
  run->notes.insert(run->notes.end(), restored.notes.begin(), restored.notes.end());
  if (run->attempt.has_passed() && !before.input.empty() && before.exit_code != 0) {
    TRY(keep_as_evidence(subject, before, *run));
  }
  return run;
}

}  // namespace ptodiag::rerun
