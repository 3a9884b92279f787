#include "tools/rerun/reruns.hpp"

#include "analyse/analyse.hpp"
#include "cases/investigation.hpp"
#include "rerun/build.hpp"
#include "support/strings.hpp"
#include "triage/triage.hpp"

#include <fmt/core.h>

namespace ptodiag::tools {

Result<rerun::Plan> plan_rerun(const Call& call, const cases::Manifest& manifest, cases::Purpose purpose) {
  if (manifest.command.empty()) {
    return bad_input(say("rerun.recorded_case", {{"case", manifest.id}}));
  }
  rerun::Plan plan{{manifest.command, rerun::profiles_of(manifest)}, purpose, call.settings().python};
  if (plan.command.setup.empty()) {
    plan.command.setup = call.settings().setup;  // It may have been added as the fix.
  }
  plan.command.timeout_seconds = call.get(arg::k_timeout).value_or(manifest.command.timeout_seconds);
  return plan;
}

Result<process::Command> build_command(const Call& call, const fs::path& folder,
                                       const process::Command& user) {
  const std::string line = call.get(arg::k_build_command);
  return rerun::build_command(line.empty() ? call.settings().build : line, folder, user, call.context());
}

Result<Reply> reproduce_as(Call& call, std::string_view profile) {
  Json arguments = profile.empty() ? Json::object() : Json{{"profile", profile}};
  for (const Parameter& parameter : command_parameters()) {
    if (call.arguments().contains(parameter.name)) {
      arguments[parameter.name] = call.arguments().at(parameter.name);
    }
  }
  return call.delegate("reproduce", std::move(arguments));
}

Result<bool> has_own_command(const Call& call, std::string_view tool) {
  const bool has_command = call.has(arg::k_command) || call.has(arg::k_shell);
  if (has_command == call.has(arg::k_case)) {
    return bad_input(say("rerun.case_or_command", {{"tool", dashed(tool)}}));
  }
  return has_command;
}

Result<search::Seen> look_at(Call& call, const run::Run& run) {
  TRY_ASSIGN(Investigation* const investigation, call.investigation());
  TRY_ASSIGN(const knowledge::RuleBook* const rules, investigation->rules());
  TRY_ASSIGN(triage::Triage triaged, triage::triage(run, *rules, nullptr, call.context()));
  return search::Seen::of(run, std::move(triaged));
}

Result<search::Seen> look_at(Call& call, const cases::Attempt& attempt) {
  TRY_ASSIGN(Investigation* const investigation, call.investigation());
  TRY_ASSIGN(const run::Run run,
             rerun::read_run(attempt, investigation->subject().attempt_folder(attempt.number),
                             investigation->manifest().command, call.context()));
  return look_at(call, run);
}

Result<analyse::Diagnosis> explain_run(Call& call, const run::Run& run, const search::Seen& seen) {
  TRY_ASSIGN(Investigation* const investigation, call.investigation());
  TRY_ASSIGN(const knowledge::RuleBook* const rules, investigation->rules());
  return analyse::analyse(run, seen.triage, *rules, nullptr, call.context());
}

Result<> record_ruling(const cases::Case& subject, rerun::Rerun& run, const search::Ruling& ruling) {
  run.attempt.result = ruling.why;
  run.attempt.doubt = ruling.trial == search::Trial::passes ? Text() : ruling.why;
  return rerun::save_attempt(subject, run);
}

Text describe_ending(const cases::Attempt& attempt) {
  constexpr auto k_messages = names("rerun.ended_exited", "rerun.ended_signalled", "rerun.ended_timed_out",
                                    "rerun.ended_interrupted");
  const process::Outcome& outcome = *attempt.outcome;
  return say(
      outcome.hit_limit() ? "rerun.ended_at_limit" : k_messages.at(static_cast<std::size_t>(outcome.ending)),
      {{"number", attempt.number},
       {"status", outcome.status},
       {"seconds", fmt::format("{:.1f}", outcome.seconds)}});
}

Result<Reply> with_diagnosis(Call& call, const cases::Case& subject, const Reply& own) {
  TRY(call.investigate(subject));
  auto reply = call.delegate("diagnose");
  if (!reply) {  // What was run, and what state it left, must not be lost with the diagnosis.
    return Unexpected(reply.error().leaving(std::string(trim_end(own.text))));
  }
  Json notes = own.data.value("notes", Json::array());
  for (const Json& note : reply->data.value("notes", Json::array())) {
    notes.push_back(note);
  }
  reply->data.update(own.data);
  reply->data["notes"] = std::move(notes);
  reply->text = own.text + "\n" + reply->text;
  reply->next.insert(reply->next.begin(), own.next.begin(), own.next.end());
  reply->exit_status = own.exit_status;
  return reply;
}

std::string show_lines(const Call& call, const std::vector<Text>& lines) {
  std::string text;
  for (const std::string& line : call.show_all(lines)) {
    text += line + "\n";
  }
  return text;
}

}  // namespace ptodiag::tools
