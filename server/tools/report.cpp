#include "report/report.hpp"

#include "investigation/investigation.hpp"
#include "investigation/stored_diagnosis.hpp"
#include "logs/line.hpp"
#include "logs/line_reader.hpp"
#include "support/archive.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"
#include "tools/definitions.hpp"

namespace ptodiag::tools {
namespace {

using diagnosis::Citation;

/// A caller names a file in full, from the run's root or working folder or the checkout, or by its base name.
std::vector<std::pair<fs::path, Citation::Kind>> files_meant_by(const fs::path& name,
                                                                const diagnosis::Evidence& run,
                                                                const source::Checkout* checkout) {
  std::vector<std::pair<fs::path, Citation::Kind>> meant;
  const auto add_named = [&](const std::vector<fs::path>& paths, Citation::Kind kind) {
    for (const fs::path& path : paths) {
      if (path.filename() == name.filename()) {
        meant.emplace_back(path, kind);
      }
    }
  };
  add_named(run.files.text_files(), Citation::Kind::log);
  add_named(run.files.scripts, Citation::Kind::script);
  for (const std::string& file :
       checkout != nullptr ? checkout->files_named(name.native()) : std::vector<std::string>()) {
    meant.emplace_back(checkout->root() / file,
                       file.ends_with(".md") ? Citation::Kind::document : Citation::Kind::source);
  }
  for (const fs::path& folder : {run.files.root, fs::path(run.command.cwd)}) {
    meant.emplace_back(folder / name,
                       name.extension() == ".py" ? Citation::Kind::script : Citation::Kind::graph);
  }
  return meant;
}

std::optional<Citation> resolve(std::string_view reference, const diagnosis::Evidence& run,
                                const source::Checkout* checkout) {
  static const Pattern shape(R"(\A(.+?):(\d+)(?::|\z))");
  const auto match = shape.search(reference);
  if (!match || match->integer(2) < 1) {
    return std::nullopt;
  }
  for (const auto& [path, kind] : files_meant_by(match->str(1), run, checkout)) {
    if (const auto file = open_text(path)) {
      logs::LineReader lines(*file);
      while (lines.line() < match->integer(2) && lines.peek()) {
        lines.advance();
      }
      if (const auto line = lines.peek()) {
        return Citation{.kind = kind,
                        .place = {path.string(), lines.line()},
                        .excerpt = shorten(logs::clean_line(*line).text, 500)};
      }
    }
  }
  return std::nullopt;
}

/// The notes given in this call replace the stored ones.
Result<report::CallerNotes> caller_notes(const Call& call, const cases::Case& subject,
                                         const diagnosis::Evidence& run, const source::Checkout* checkout) {
  if (!call.has("analysis") && !call.has("evidence") && !call.has("fixes")) {
    return investigation::load_notes(subject);
  }
  report::CallerNotes notes{.analysis = call.string("analysis"), .fixes = call.strings("fixes")};
  for (const std::string& reference : call.strings("evidence")) {
    if (auto citation = resolve(reference, run, checkout)) {
      notes.evidence.push_back(std::move(*citation));
    } else {
      notes.unresolved.push_back(reference);
    }
  }
  TRY(investigation::store_notes(subject, notes));
  return notes;
}

Result<Reply> write(Call& call) {
  TRY_ASSIGN(Investigation* const investigation, call.investigation());
  TRY_ASSIGN(const diagnosis::Evidence* evidence, investigation->evidence());
  TRY_ASSIGN(const source::Checkout* checkout, call.checkout());
  TRY_ASSIGN(const diagnosis::Diagnosis* analysis, investigation->recall(checkout));
  const cases::Case& subject = investigation->subject();
  TRY_ASSIGN(report::CallerNotes notes, caller_notes(call, subject, *evidence, checkout));
  TRY_ASSIGN(const cases::Manifest manifest, subject.manifest());
  TRY_ASSIGN(cases::Progress progress, cases::load_progress(subject));

  const report::Format format =
      parse_enum<report::Format>(call.string("format")).value_or(report::Format::markdown);
  const std::string source = checkout != nullptr ? checkout->root().string() + " " + checkout->version() : "";
  report::Report written = report::write_report(
      {manifest, *evidence, *analysis, std::move(notes), std::move(progress.returns), source}, format,
      call.language());
  const fs::path file = subject.folder() / (format == report::Format::html ? "report.html" : "report.md");
  TRY(write_file(file, written.content));

  Reply reply{.data = {{"case", subject.id()},
                       {"verdict", analysis->verdict},
                       {"summary", call.show(analysis->finding.summary)},
                       {"report", file.string()}},
              .text = call.show(analysis->finding.summary),
              .checkpoints = std::move(written.checks)};
  if (!manifest.command.empty() && analysis->verdict == diagnosis::Verdict::failed) {
    reply.next = {{"verify_fix", {{"case", subject.id()}}}};
  }
  return reply;
}

}  // namespace

Tool report_tool() {
  using Type = Parameter::Type;
  return {
      .name = "report",
      .description =
          "Write and check a case's six-section report, optionally with your own analysis, marked as yours.",
      .parameters = {case_parameter(),
                     {.name = "format", .choices = {"markdown", "html"}},
                     {.name = "analysis", .description = "Your own analysis"},
                     {.name = "evidence", .type = Type::strings, .description = "FILE:LINE that it rests on"},
                     {.name = "fixes", .type = Type::strings, .description = "Your own concrete fixes"},
                     source_parameter(),
                     exit_code_parameter()},
      .fields = {{"case", "string"}, {"summary", "string"}, {"report", "string"}, {"checks", "object"}},
      .handler = write};
}

}  // namespace ptodiag::tools
