#include "rerun/device.hpp"

#include "process/run.hpp"
#include "support/encoding.hpp"
#include "support/strings.hpp"

namespace ptodiag::rerun {
namespace {

constexpr const char* k_driver_tools = "/usr/local/Ascend/driver/tools";
constexpr int k_timeout_seconds = 60;

}  // namespace

Result<edits::Journal> switch_on_single_commit(const fs::path& home, int device, const process::Command& user,
                                               const Context& context) {
  TRY_ASSIGN(Environment environment, process::environment_of(user, context));
  environment["PATH"] += std::string(":") + k_driver_tools;
  const auto tool = process::find_program("msnpureport", environment);
  if (!tool) {
    return failed(say("rerun.no_msnpureport", {{"folder", k_driver_tools}}));
  }
  const auto set_to = [&](const char* value) {
    return process::Command{
        .argv = {*tool, "config", "--set", "--singlecommit", value, "-d", std::to_string(device)},
        .env = user.env,
        .setup = user.setup,
        .timeout_seconds = k_timeout_seconds};
  };
  TRY_ASSIGN(edits::Journal journal,
             edits::Journal::open(home, "device " + std::to_string(device), edits::Lifetime::call));
  TRY(journal.undo_with(set_to("0")));
  TRY_ASSIGN(const process::Captured set, process::capture(set_to("1"), context));
  if (!set.outcome.succeeded()) {
    return failed(
        say("rerun.single_commit_failed",
            {{"command", set_to("1").str()}, {"output", shorten(printable(trim(set.err + set.out)), 400)}}));
  }
  return journal;
}

Result<Run> run_in_single_commit(const cases::Case& subject, Plan plan, const fs::path& home, int device,
                                 const Context& context) {
  TRY_ASSIGN(edits::Journal journal, switch_on_single_commit(home, device, plan.command, context));
  plan.means = say("rerun.means_single_commit", {{"device", device}});
  auto run = run_attempt(subject, plan, context);
  TRY_ASSIGN(const edits::Restoration restored, journal.restore());
  if (!run) {
    return Unexpected(run.error().leaving(sentences(restored.notes)));
  }
  run->notes.insert(run->notes.end(), restored.notes.begin(), restored.notes.end());
  return run;
}

}  // namespace ptodiag::rerun
