#include "calls/reruns.hpp"

#include "investigation/investigation.hpp"
#include "rerun/build.hpp"
#include "rerun/signature.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <tuple>

namespace ptodiag::calls {

Result<rerun::Plan> plan_rerun(const Call& call, const cases::Manifest& manifest, cases::Purpose purpose) {
  if (manifest.command.empty()) {
    return bad_input(say("rerun.recorded_case", {{"case", manifest.id}}));
  }
  rerun::Plan plan{.purpose = purpose,
                   .command = manifest.command,
                   .profiles = rerun::profiles_of(manifest),
                   .python = call.settings().python};
  if (plan.command.setup.empty()) {
    plan.command.setup = call.settings().setup;  // It may have been added as the fix.
  }
  plan.command.timeout_seconds = call.integer("timeout").value_or(manifest.command.timeout_seconds);
  return plan;
}

process::Command build_command(const Call& call, const fs::path& folder, const process::Command& user) {
  const std::string line = call.string("build_command");
  return rerun::build_command(line.empty() ? call.settings().build : line, folder, user);
}

Result<diagnosis::Diagnosis> classify_run(Call& call, const Investigation& investigation,
                                          const rerun::Run& run) {
  TRY(rerun::save_attempt(investigation.subject(), run));
  TRY_ASSIGN(cases::Manifest manifest, investigation.subject().manifest());
  rerun::make_subject(manifest, run);
  return Investigation(investigation.subject(), manifest, investigation.rule_files(), call.context())
      .classify();
}

bool is_same_failure(const diagnosis::Diagnosis& first, const diagnosis::Diagnosis& second) {
  const auto signature = [](const diagnosis::Diagnosis& diagnosis) {
    const diagnosis::Finding& finding = diagnosis.finding;
    // Where a silent run's log ends is a matter of timing.
    return std::tuple(diagnosis.verdict, finding.manner, finding.code, finding.pass, finding.root.exception,
                      finding.root.text.empty() ? "" : rerun::signature_of(finding.message));
  };
  return signature(first) == signature(second);
}

Text describe_failure(const diagnosis::Diagnosis& diagnosis) {
  const diagnosis::Finding& finding = diagnosis.finding;
  if (diagnosis.verdict != diagnosis::Verdict::failed || finding.root.text.empty()) {
    const bool is_hang = finding.manner == diagnosis::Manner::hang;
    const Text silence = say(is_hang ? "rerun.silent_hang" : "rerun.silent_end");
    return finding.pass.empty() ? silence
                                : fill("{pass}: {silence}", {{"pass", finding.pass}, {"silence", silence}});
  }
  const std::string source(
      trim(finding.code + " " + (finding.pass.empty() ? finding.root.exception : finding.pass)));
  return (source.empty() ? "" : source + ": ") + shorten(first_line(trim(finding.message)), 240);
}

Text describe_ending(const cases::Attempt& attempt) {
  constexpr auto k_messages = names("rerun.ended_exited", "rerun.ended_signalled", "rerun.ended_timed_out",
                                    "rerun.ended_interrupted");
  const process::Outcome& outcome = *attempt.outcome;
  return say(k_messages.at(static_cast<std::size_t>(outcome.ending)),
             {{"number", attempt.number},
              {"status", outcome.status},
              {"seconds", fmt::format("{:.1f}", outcome.seconds)}});
}

Result<Reply> with_diagnosis(Call& call, const cases::Case& subject, const Reply& own) {
  TRY(call.investigate(subject));
  auto reply = call.delegate("diagnose");
  if (!reply) {  // What was run, and what state it left, must not be lost with the diagnosis.
    return Failure(
        {reply.error().kind, fill("{own}{error}", {{"own", own.text}, {"error", reply.error().message}})});
  }
  Json notes = own.data.value("notes", Json::array());
  for (const Json& note : reply->data.value("notes", Json::array())) {
    notes.push_back(note);
  }
  reply->data.update(own.data);
  reply->data["notes"] = std::move(notes);
  reply->text = own.text + "\n" + reply->text;
  reply->next.insert(reply->next.begin(), own.next.begin(), own.next.end());
  reply->is_negative = own.is_negative;
  return reply;
}

std::string show_lines(const Call& call, const std::vector<Text>& lines) {
  std::string text;
  for (const Text& line : lines) {
    text += line.empty() ? "" : call.show(line) + "\n";
  }
  return text;
}

}  // namespace ptodiag::calls
