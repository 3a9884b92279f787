#include "cases/investigation.hpp"
#include "edits/journal.hpp"
#include "rerun/build.hpp"
#include "rerun/case_runner.hpp"
#include "rerun/install_record.hpp"
#include "tools/definitions.hpp"
#include "tools/diagnosis/views.hpp"
#include "tools/rerun/reruns.hpp"

namespace ptodiag::tools {

namespace arg {
constexpr Argument<bool> k_build{"build"};
constexpr Argument<bool> k_bisect{"bisect"};

}  // namespace arg

namespace {

/// Tells `git bisect run` that a commit cannot be tested.
constexpr int k_skip_commit = 125;

/// Returns what was done, for the attempt's record.
Result<Text> build_first(Call& call, const cases::Case& subject, const process::Command& user) {
  if (!call.get(arg::k_build) && !call.has(arg::k_build_command)) {
    return Text();
  }
  TRY_ASSIGN(const checkout::Checkout* checkout, call.checkout());
  if (checkout == nullptr && !call.has(arg::k_build_command)) {
    return bad_input(say("rerun.no_checkout"));
  }
  const fs::path folder = checkout != nullptr ? checkout->root() : fs::path(user.cwd);
  // Holding the checkout keeps a probe's temporary code out of this build.
  TRY_ASSIGN(const edits::Journal hold, rerun::hold_checkout(call.workspace().store.home(), folder));
  TRY_ASSIGN(const process::Command command, build_command(call, folder, user));
  TRY(rerun::build(subject.builds_folder(), command, call.context()));
  return say("rerun.means_build", {{"command", command.str()}});
}

/// The failure to compare with. A probe's run may be the subject, but a plain rerun cannot show what it
/// showed.
Result<search::Seen> last_plain_failure(Call& call, Investigation& investigation) {
  const cases::Attempt* plain = investigation.manifest().plain_attempt();
  if (plain != nullptr && plain->number != investigation.manifest().subject) {
    return look_at(call, *plain);
  }
  TRY_ASSIGN(const run::Run* const subject, investigation.run());
  return look_at(call, *subject);
}

/// Changes of the user's that a run which still fails did not have.
Result<std::vector<Text>> changes_left_out(Call& call, const rerun::Plan& plan, const rerun::Rerun& run) {
  std::vector<Text> notes;
  if (const std::vector<std::string> names = plan.command.inherited.differences(); !names.empty()) {
    notes.push_back(say("rerun.own_environment", {{"names", join(names, ", ")}}));
  }
  TRY_ASSIGN(const checkout::Checkout* checkout, call.checkout());
  const auto install = rerun::install_of(run.attempt);
  if (checkout != nullptr && install && !rerun::builds_itself(plan.command)) {
    if (const auto file = rerun::source_newer_than_build(*checkout, *install)) {
      notes.push_back(say("rerun.not_built", {{"file", *file}}));
    }
  }
  return notes;
}

Result<Reply> verify_fix(Call& call) {
  TRY_ASSIGN(Investigation* const investigation, call.investigation());
  const cases::Case subject = investigation->subject();
  TRY_ASSIGN(rerun::Plan plan, plan_rerun(call, investigation->manifest(), cases::Purpose::verify));
  TRY_ASSIGN(const search::Seen before, last_plain_failure(call, *investigation));
  if (before.triage.verdict == triage::Verdict::ok) {
    return bad_input(say("rerun.nothing_to_verify", {{"case", subject.id()}}));
  }
  const Result<Text> built = build_first(call, subject, plan.command);
  if (!built && built.error().kind == Error::Kind::failed && call.get(arg::k_bisect)) {
    return Reply{
        .data = {{"case", subject.id()}, {"result", "unproven"}, {"why", call.show(built.error().message)}},
        .exit_status = k_skip_commit};
  }
  TRY_ASSIGN(plan.means, built);
  rerun::CaseRunner runner(subject, plan);
  TRY_ASSIGN(const run::Run made, runner.run(plan, call.context()));
  TRY_ASSIGN(const search::Seen after, look_at(call, made));
  const search::Ruling ruling = search::judge(before, after);
  rerun::Rerun& run = *runner.last();
  TRY(record_ruling(subject, run, ruling));

  constexpr auto k_results = names("fixed", "same", "different", "unproven");
  Reply reply{.data = {{"case", subject.id()},
                       {"result", k_results.at(static_cast<std::size_t>(ruling.trial))},
                       {"why", call.show(ruling.why)},
                       {"attempt", run.attempt.number},
                       {"exit_code", run.attempt.outcome->status},
                       {"folder", run.folder.string()}},
              .text = show_lines(call, {run.attempt.result, describe_ending(run.attempt)}),
              .exit_status = ruling.trial == search::Trial::passes ? 0 : 1};
  add_notes(call, run.notes, reply);
  add_notes(call, {run.attempt.outcome->limit_notice()}, reply);
  if (ruling.trial != search::Trial::passes) {
    TRY_ASSIGN(const std::vector<Text> left_out, changes_left_out(call, plan, run));
    add_notes(call, left_out, reply);
  }
  if (call.get(arg::k_bisect)) {  // The case stays about the failure that is being looked for.
    reply.exit_status = ruling.trial <= search::Trial::same ? reply.exit_status : k_skip_commit;
    return reply;
  }
  if (ruling.trial == search::Trial::different) {
    TRY(subject.update([&](cases::Manifest& manifest) {
      rerun::make_subject(manifest, run);
      manifest.first_symptom = {};
    }));
    return with_diagnosis(call, subject, reply);
  }
  TRY(call.investigate(subject));
  TRY_ASSIGN(const Reply report, call.delegate("report"));  // It lists the attempts.
  reply.data["report"] = report.data.value("report", Json());
  if (ruling.trial == search::Trial::same) {
    reply.next = {{"analyze", {{"case", subject.id()}}}};
  }
  return reply;
}

}  // namespace

Tool verify_fix_tool() {
  return {.name = "verify_fix",
          .description =
              "After an edit, rerun a reproduced case. result: fixed, same, different (then diagnosed), or "
              "unproven.",
          .parameters = {arg::k_case, arg::k_build, arg::k_bisect, arg::k_build_command, arg::k_timeout,
                         arg::k_source},
          .fields = {{"case", "string"}, {"result", "string"}, {"exit_code", "integer?"}},
          .effect = Effect::runs,
          .handler = verify_fix};
}

}  // namespace ptodiag::tools
