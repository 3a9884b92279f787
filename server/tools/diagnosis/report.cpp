#include "report/report.hpp"

#include "analyse/analyse.hpp"
#include "cases/investigation.hpp"
#include "cases/notes.hpp"
#include "cases/status.hpp"
#include "report/bundle.hpp"
#include "report/citations.hpp"
#include "tools/definitions.hpp"
#include "triage/identity.hpp"
#include "triage/triage.hpp"

namespace ptodiag::tools {

namespace arg {
enum class Form { markdown, html, bundle };
constexpr auto enum_names(Form) {
  return names("markdown", "html", "bundle");
}

constexpr Argument<Form> k_format{"format"};
constexpr Argument<std::string> k_analysis{"analysis"};
constexpr Argument<Strings> k_evidence{"evidence"};
constexpr Argument<Strings> k_fixes{"fixes"};
}  // namespace arg

namespace {

/// The notes given in this call replace the stored ones.
Result<report::CallerNotes> caller_notes(const Call& call, const cases::Case& subject,
                                         const analyse::Diagnosis& analysis, const run::Run& run,
                                         const checkout::Checkout* checkout) {
  if (!call.has(arg::k_analysis) && !call.has(arg::k_evidence) && !call.has(arg::k_fixes)) {
    return cases::load_notes(subject, analysis);
  }
  report::CallerNotes notes{.analysis = call.get(arg::k_analysis), .fixes = call.get(arg::k_fixes)};
  for (const std::string& reference : call.get(arg::k_evidence)) {
    if (auto citation = report::resolve_citation(reference, run, checkout)) {
      notes.evidence.push_back(std::move(*citation));
    } else {
      notes.unresolved.push_back(reference);
    }
  }
  TRY(cases::store_notes(subject, analysis, notes));
  return notes;
}

Result<> add_bundle(Call& call, Investigation& investigation, const report::Subject& about, Reply& reply) {
  TRY(investigation.run_on_disk());
  TRY_ASSIGN(const knowledge::RuleBook* const rules, investigation.rules());
  const auto agrees_in = [&](const fs::path& folder) -> Result<bool> {
    TRY_ASSIGN(logs::RunFiles files, logs::find_run_of_command(folder));
    TRY_ASSIGN(logs::Digest log, logs::digest(files, call.context()));
    const run::Run run(
        {.files = std::move(files), .log = std::move(log), .exit_code = about.manifest.exit_code});
    TRY_ASSIGN(const triage::Triage triaged, triage::triage(run, *rules, nullptr, call.context()));
    TRY_ASSIGN(const analyse::Diagnosis again,
               analyse::analyse(run, triaged, *rules, nullptr, call.context()));
    return triage::is_same(again.finding(), about.diagnosis.finding()) &&
           again.finding().culprit_pass == about.diagnosis.finding().culprit_pass;
  };
  const cases::Case& subject = investigation.subject();
  TRY_ASSIGN(const fs::path bundle,
             report::write_bundle(about, subject, call.language(), agrees_in, call.context()));
  const bool could_shrink = !about.manifest.command.empty() && !is_file(subject.reproducer());
  reply.data["bundle"] = bundle.string();
  reply.text +=
      "\n\n" +
      call.show(sentences({say("shrink.bundled", {{"path", bundle.string()}}),
                           could_shrink ? say("shrink.shrink_first", {{"case", subject.id()}}) : Text()}));
  return {};
}

Result<Reply> write(Call& call) {
  TRY_ASSIGN(Investigation* const investigation, call.investigation());
  TRY_ASSIGN(const run::Run* run, investigation->run());
  TRY_ASSIGN(const checkout::Checkout* checkout, call.checkout());
  TRY_ASSIGN(const analyse::Diagnosis* analysis, investigation->recall(checkout));
  const cases::Case& subject = investigation->subject();
  TRY_ASSIGN(report::CallerNotes notes, caller_notes(call, subject, *analysis, *run, checkout));
  TRY_ASSIGN(const cases::Manifest manifest, subject.manifest());
  TRY_ASSIGN(cases::Progress progress, cases::load_progress(subject));

  const report::Format format =
      call.get(arg::k_format) == arg::Form::html ? report::Format::html : report::Format::markdown;
  const std::string source = checkout != nullptr ? checkout->root().string() + " " + checkout->version() : "";
  const report::Subject about{manifest, *run, *analysis, std::move(notes), std::move(progress.returns),
                              source};
  report::Report written = report::write_report(about, format, call.language());
  const fs::path html = subject.folder() / cases::k_html_report;
  const fs::path file = format == report::Format::html ? html : subject.folder() / cases::k_markdown_report;
  TRY(write_file(file, written.content));
  if (file != html && is_file(html)) {  // Nothing else would keep it current.
    TRY(write_file(html, report::write_report(about, report::Format::html, call.language()).content));
  }

  Reply reply{.data = {{"case", subject.id()},
                       {"verdict", analysis->verdict},
                       {"summary", call.show(analysis->summary)},
                       {"report", file.string()}},
              .text = call.show(analysis->summary),
              .checkpoints = std::move(written.checks)};
  if (call.get(arg::k_format) == arg::Form::bundle) {
    TRY(add_bundle(call, *investigation, about, reply));
  } else if (!manifest.command.empty() && analysis->verdict == triage::Verdict::failed &&
             !cases::is_fixed(manifest)) {
    reply.next = {{"fix", {{"case", subject.id()}}}};
  }
  return reply;
}

}  // namespace

Tool report_tool() {
  return {
      .name = "report",
      .description =
          "Write and check a case's six-section report, optionally with your own analysis, marked as yours.",
      .parameters = {arg::k_case, arg::k_format, arg::k_analysis, arg::k_evidence, arg::k_fixes,
                     arg::k_source, arg::k_exit_code},
      .fields = {{"case", "string"}, {"summary", "string"}, {"report", "string"}, {"checks", "object"}},
      .handler = write};
}

}  // namespace ptodiag::tools
