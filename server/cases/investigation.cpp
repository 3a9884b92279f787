#include "cases/investigation.hpp"

#include "analyse/analyse.hpp"
#include "analyse/script/solver.hpp"
#include "cases/stored_diagnosis.hpp"
#include "support/identifiers.hpp"
#include "support/resources.hpp"
#include "support/strings.hpp"
#include "symbols/symbolizer.hpp"
#include "triage/triage.hpp"

namespace ptodiag::cases {

using analyse::Diagnosis;
using run::Run;

namespace {

/// What the probes since the last plain run have shown.
std::vector<run::Observation> observations_of(const Case& subject, const Manifest& manifest) {
  const Attempt* const plain = manifest.plain_attempt();
  std::vector<run::Observation> observations;
  for (const Attempt& attempt : manifest.attempts) {
    if (attempt.number > (plain != nullptr ? plain->number : 0) && attempt.failed_pass) {
      observations.push_back({attempt.probe,
                              attempt.result,
                              {subject.attempt_folder(attempt.number) / k_console},
                              *attempt.failed_pass});
    }
  }
  return observations;
}

Result<logs::RunFiles> find_files(const Manifest& manifest) {
  return manifest.subject_attempt() != nullptr ? logs::find_run_of_command(manifest.input)
                                               : logs::find_run(manifest.input);
}

}  // namespace

Investigation::Investigation(Case subject, Manifest manifest, std::vector<fs::path> rule_files,
                             const Context& context)
    : m_subject(std::move(subject)),
      m_manifest(std::move(manifest)),
      m_rule_files(std::move(rule_files)),
      m_context(context) {}

Result<const knowledge::RuleBook*> Investigation::rules() {
  if (!m_rules) {
    TRY_ASSIGN(m_rules, knowledge::RuleBook::load(m_rule_files));
  }
  return &*m_rules;
}

void Investigation::adopt(Index index) {
  run::Capture capture{.files = index.files,
                       .log = index.log,
                       .exit_code = m_manifest.exit_code,
                       .command = m_manifest.command,
                       .observations = observations_of(m_subject, m_manifest)};
  if (!m_manifest.left_out.empty()) {
    capture.files.notes.push_back(say("cases.left_out", {{"name", join(m_manifest.left_out, ", ")}}));
  }
  if (const Attempt* attempt = m_manifest.subject_attempt()) {
    attempt->describe(capture);
    if (const auto found = attempt->debug_settings.find(symbols::k_symbolizer_variable);
        found != attempt->debug_settings.end()) {
      capture.files.symbolizer = found->second;
    }
  }
  if (!m_manifest.baseline.empty()) {
    capture.baseline = logs::find_run(m_manifest.baseline).value_or(logs::RunFiles()).outputs;
  }
  if (const Attempt* proof = m_manifest.proof()) {
    capture.proof = {
        proof->edits, proof->means, proof->result, {m_subject.attempt_folder(proof->number) / k_console}};
  }
  m_run.emplace(std::move(capture));
  m_index = std::move(index);
  m_diagnosis.reset();
}

Result<> Investigation::index(logs::RunFiles files) {
  TRY_ASSIGN(Index built, Index::build(m_manifest.input, std::move(files), m_context));
  TRY(store_index(m_subject, built));
  adopt(std::move(built));
  m_is_index_new = true;
  return {};
}

Result<const Run*> Investigation::run() {
  if (m_run) {
    return &*m_run;
  }
  if (m_manifest.input.empty()) {
    return bad_input(say("tools.no_run_yet", {{"case", m_subject.id()}}));
  }
  if (auto stored = load_index(m_subject); stored && stored->input == m_manifest.input) {
    adopt(std::move(*stored));
  } else {
    TRY_ASSIGN(logs::RunFiles files, find_files(m_manifest));
    TRY(index(std::move(files)));
  }
  return &*m_run;
}

Text Investigation::staleness() const {
  const auto file = m_index ? m_index->changed_file() : std::nullopt;
  if (!file) {
    return {};
  }
  return say(Fingerprint::of(*file) == Fingerprint() ? "tools.file_gone" : "tools.file_changed",
             {{"path", file->string()}});
}

Result<const Run*> Investigation::run_on_disk() {
  TRY(run());
  // A log that is still being written has always changed, and is still the same run's. One that is rotated
  // during this very call gets a note.
  if (!m_is_index_new && m_index->lost_file()) {
    return failed(sentences({staleness(), say("tools.report_remains", {{"case", m_subject.id()}})}));
  }
  return &*m_run;
}

Result<const Run*> Investigation::refresh() {
  TRY(run());
  const auto files = find_files(m_manifest);
  const logs::RunFiles& indexed = m_index->files;
  const bool is_same_run =
      files && (indexed.pids.empty() || files->pids == indexed.pids) && !m_index->lost_file();
  if (is_same_run && (m_index->changed_file() || files->text_files() != indexed.text_files() ||
                      files->outputs != indexed.outputs)) {
    TRY(index(*files));
  }
  return &*m_run;
}

std::vector<Text> Investigation::rule_warnings() const {
  if (!m_rules) {
    return {};
  }
  std::vector<Text> warnings = m_rules->warnings();
  std::ranges::move(analyse::unknown_solvers(*m_rules), std::back_inserter(warnings));
  return warnings;
}

void Investigation::add_source_hints(std::vector<fs::path>& hints) const {
  hints.emplace_back(m_manifest.command.empty() ? m_manifest.input : m_manifest.command.cwd);
  if (!m_run) {
    return;
  }
  for (const logs::Incident& error : m_run->log().errors) {
    for (const logs::PythonFrame& frame : error.record.traceback) {
      if (contains(frame.place.file, "/pypto/") && is_file(frame.place.file)) {
        hints.emplace_back(frame.place.file);
        return;
      }
    }
  }
}

Result<triage::Triage> Investigation::triage(const checkout::Checkout* checkout) {
  TRY_ASSIGN(const Run* const subject, run());
  TRY_ASSIGN(const knowledge::RuleBook* const book, rules());
  return triage::triage(*subject, *book, checkout, m_context);
}

std::string Investigation::stamp(const checkout::Checkout* checkout) const {
  std::vector<std::string> parts = {m_index->stamp(), std::to_string(m_manifest.exit_code.value_or(-1)),
                                    std::string(product_version()),
                                    checkout != nullptr ? checkout->root().string() : ""};
  for (const run::Observation& seen : m_run->observations()) {
    parts.push_back(stable_hash(seen.result.en));
  }
  if (!m_manifest.baseline.empty()) {
    parts.push_back(m_manifest.baseline);
  }
  if (m_run->screening()) {
    parts.push_back(std::to_string(m_run->screening()->tried));
  }
  if (m_run->proof()) {
    parts.push_back(m_run->proof()->console.file);
  }
  for (const fs::path& file : m_rule_files) {
    parts.push_back(stable_hash(read_file(file).value_or("")));
  }
  return join(parts, " ");
}

Result<const Diagnosis*> Investigation::analyze(const checkout::Checkout* checkout) {
  if (m_diagnosis) {
    return &*m_diagnosis;
  }
  TRY(run_on_disk());
  TRY_ASSIGN(const triage::Triage triaged, triage(checkout));
  if (!triaged.failures.empty()) {
    m_context.report(say("tools.analyzing"));
  }
  TRY_ASSIGN(Diagnosis result, analyse::analyse(*m_run, triaged, *m_rules, checkout, m_context));
  const auto name_case = [&](std::vector<triage::Missing>& gaps) {
    for (triage::Missing& gap : gaps) {
      gap.how = fill(gap.how, {{"case", m_subject.id()}});
    }
  };
  name_case(result.missing);
  for (analyse::Finding& finding : result.findings) {
    name_case(finding.missing);
  }
  TRY(store_diagnosis(m_subject, {stamp(checkout), m_manifest.subject, result}));
  return &m_diagnosis.emplace(std::move(result));
}

Result<const Diagnosis*> Investigation::recall(const checkout::Checkout* checkout) {
  TRY(run());
  if (auto stored = m_diagnosis ? std::nullopt : load_diagnosis(m_subject)) {
    const bool is_of_this_run = m_manifest.subject > 0
                                    ? stored->subject.value_or(m_manifest.subject) == m_manifest.subject
                                    : stored->stamp.starts_with(m_index->stamp());
    if (stored->stamp == stamp(checkout) || (m_index->lost_file() && is_of_this_run)) {
      m_diagnosis = std::move(stored->diagnosis);
    }
  }
  return analyze(checkout);
}

}  // namespace ptodiag::cases
