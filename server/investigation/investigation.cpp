#include "investigation/investigation.hpp"

#include "diagnosis/analyze.hpp"
#include "diagnosis/classify.hpp"
#include "investigation/stored_diagnosis.hpp"
#include "support/identifiers.hpp"
#include "support/resources.hpp"
#include "support/strings.hpp"

namespace ptodiag::investigation {

using diagnosis::Diagnosis;
using diagnosis::Evidence;

Investigation::Investigation(cases::Case subject, cases::Manifest manifest, std::vector<fs::path> rule_files,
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

void Investigation::adopt(cases::Index index) {
  const cases::Attempt* attempt = m_manifest.subject_attempt();
  m_evidence = {.files = index.files,
                .log = index.log,
                .exit_code = m_manifest.exit_code,
                .command = m_manifest.command};
  if (!m_manifest.left_out.empty()) {
    m_evidence->files.notes.push_back(say("cases.left_out", {{"name", join(m_manifest.left_out, ", ")}}));
  }
  if (attempt != nullptr) {
    m_evidence->was_interrupted =
        !attempt->outcome || attempt->outcome->ending == process::Ending::interrupted;
    m_evidence->stack = attempt->stack;
  }
  m_index = std::move(index);
  m_dumps.reset();
  m_classification.reset();
  m_diagnosis.reset();
}

Result<> Investigation::index(logs::RunFiles files) {
  TRY_ASSIGN(cases::Index built, cases::Index::build(m_manifest.input, std::move(files), m_context));
  TRY(cases::store_index(m_subject, built));
  adopt(std::move(built));
  m_is_index_new = true;
  return {};
}

Result<const Evidence*> Investigation::evidence() {
  if (m_evidence) {
    return &*m_evidence;
  }
  if (m_manifest.input.empty()) {
    return bad_input(say("tools.no_run_yet", {{"case", m_subject.id()}}));
  }
  if (auto stored = cases::load_index(m_subject); stored && stored->input == m_manifest.input) {
    adopt(std::move(*stored));
  } else {
    TRY_ASSIGN(logs::RunFiles files, logs::find_run(m_manifest.input));
    TRY(index(std::move(files)));
  }
  return &*m_evidence;
}

Text Investigation::staleness() const {
  const auto file = m_index ? m_index->changed_file() : std::nullopt;
  if (!file) {
    return {};
  }
  return say(Fingerprint::of(*file) == Fingerprint() ? "tools.file_gone" : "tools.file_changed",
             {{"path", file->string()}});
}

Result<const Evidence*> Investigation::evidence_on_disk() {
  TRY(evidence());
  // A log that is still being written has always changed, and is still the same run's. One that is rotated
  // during this very call gets a note.
  if (!m_is_index_new && m_index->lost_file()) {
    return failed(sentences({staleness(), say("tools.report_remains", {{"case", m_subject.id()}})}));
  }
  return &*m_evidence;
}

Result<const Evidence*> Investigation::refresh() {
  TRY(evidence());
  const auto files = logs::find_run(m_manifest.input);
  const logs::RunFiles& indexed = m_index->files;
  const bool is_same_run =
      files && (indexed.pids.empty() || files->pids == indexed.pids) && !m_index->lost_file();
  if (is_same_run && (m_index->changed_file() || files->text_files() != indexed.text_files() ||
                      files->outputs != indexed.outputs)) {
    TRY(index(*files));
  }
  return &*m_evidence;
}

Result<const graph::Dumps*> Investigation::dumps() {
  TRY(evidence());
  if (!m_dumps) {
    m_dumps = graph::Dumps::scan(m_evidence->files.outputs);
  }
  return &*m_dumps;
}

void Investigation::add_source_hints(std::vector<fs::path>& hints) const {
  hints.emplace_back(m_manifest.command.empty() ? m_manifest.input : m_manifest.command.cwd);
  if (!m_evidence) {
    return;
  }
  for (const logs::Incident& error : m_evidence->log.errors) {
    for (const logs::PythonFrame& frame : error.record.traceback) {
      if (contains(frame.place.file, "/pypto/") && is_file(frame.place.file)) {
        hints.emplace_back(frame.place.file);
        return;
      }
    }
  }
}

Result<Diagnosis> Investigation::classify() {
  TRY(dumps());
  if (!m_classification) {
    TRY_ASSIGN(const knowledge::RuleBook* book, rules());
    TRY_ASSIGN(m_classification, diagnosis::classify(*m_evidence, *m_dumps, *book));
  }
  return *m_classification;
}

Result<Diagnosis> Investigation::classify(const rerun::Run& run) const {
  Investigation other(m_subject, m_manifest, m_rule_files, m_context);
  other.m_rules = m_rules;
  other.m_manifest.attempts = {run.attempt};
  rerun::make_subject(other.m_manifest, run);
  TRY_ASSIGN(logs::RunFiles files, logs::find_run(run.folder));
  TRY_ASSIGN(cases::Index built, cases::Index::build(run.folder, std::move(files), m_context));
  other.adopt(std::move(built));
  return other.classify();
}

std::string Investigation::stamp(const checkout::Checkout* checkout) const {
  std::vector<std::string> parts = {m_index->stamp(), std::to_string(m_manifest.exit_code.value_or(-1)),
                                    std::string(product_version()),
                                    checkout != nullptr ? checkout->root().string() : ""};
  for (const fs::path& file : m_rule_files) {
    parts.push_back(stable_hash(read_file(file).value_or("")));
  }
  return join(parts, " ");
}

Result<const Diagnosis*> Investigation::analyze(const checkout::Checkout* checkout) {
  if (m_diagnosis) {
    return &*m_diagnosis;
  }
  TRY(evidence_on_disk());
  TRY_ASSIGN(Diagnosis result, classify());
  if (result.verdict == diagnosis::Verdict::failed) {
    m_context.report(say("tools.analyzing"));
    const knowledge::Rule* rule = m_rules->find(result.finding.rule_id);
    TRY(diagnosis::analyze({*m_evidence, *m_dumps, rule, checkout, m_context, &*m_rules}, result.finding));
  }
  for (diagnosis::Missing& missing : result.finding.missing) {
    missing.how = fill(missing.how, {{"case", m_subject.id()}});
  }
  TRY(store_diagnosis(m_subject, {stamp(checkout), m_manifest.subject, result}));
  return &m_diagnosis.emplace(std::move(result));
}

Result<const Diagnosis*> Investigation::recall(const checkout::Checkout* checkout) {
  TRY(evidence());
  if (auto stored = m_diagnosis ? std::nullopt : load_diagnosis(m_subject)) {
    if (stored->stamp == stamp(checkout) ||
        (m_index->lost_file() && stored->stamp.starts_with(m_index->stamp()))) {
      m_diagnosis = std::move(stored->diagnosis);
    }
  }
  return analyze(checkout);
}

}  // namespace ptodiag::investigation
