#include "investigation/stored_diagnosis.hpp"

#include "cases/document.hpp"
#include "investigation/failures.hpp"
#include "logs/record_json.hpp"

namespace ptodiag::diagnosis {
PTODIAG_JSON_FIELDS(Citation, kind, place, excerpt, first_line)
PTODIAG_JSON_FIELDS(Link, text, evidence)
PTODIAG_JSON_FIELDS(Chain, symptom, trigger, state, rule)
PTODIAG_JSON_FIELDS(UserLine, place, why, code)
PTODIAG_JSON_FIELDS(Edit, place, before, after)
PTODIAG_JSON_FIELDS(Fix, text, edits, command)
PTODIAG_JSON_FIELDS(Missing, what, how)
PTODIAG_JSON_FIELDS(Detail, title, text, table, evidence)
PTODIAG_JSON_FIELDS(SuspectOp, magic, opcode, user_line)
PTODIAG_JSON_FIELDS(Picture::Node, id, label, is_op, mark)
PTODIAG_JSON_FIELDS(Picture::Edge, from, to, mark)
PTODIAG_JSON_FIELDS(Picture, title, nodes, edges)
PTODIAG_JSON_FIELDS(PassStep, name, is_finished, changed_graph)
PTODIAG_JSON_FIELDS(Finding, component, category, manner, is_unplaced, code, pass, function, message,
                    raised_at, root, cause, cascade, harmless, generated_op, traceback, peers, rule_id, facts,
                    summary, fault, confidence, culprit_pass, candidate_passes, ops, user_code, chain, fixes,
                    details, pictures, timeline, missing)
PTODIAG_JSON_FIELDS(Diagnosis, verdict, finding)
}  // namespace ptodiag::diagnosis

namespace ptodiag::investigation {

PTODIAG_JSON_FIELDS(StoredDiagnosis, stamp, subject, diagnosis)

namespace {

constexpr const char* k_notes = "notes.json";

struct StoredNotes : report::CallerNotes {
  int run = 0;  ///< The plain attempt that they are about. A probe of it may show the failure differently.
  std::string failure;  ///< Its identity_of(). Early releases did not store it.
};
PTODIAG_JSON_FIELDS(StoredNotes, analysis, evidence, unresolved, fixes, run, failure)

Result<int> plain_run_of(const cases::Case& subject) {
  TRY_ASSIGN(const cases::Manifest manifest, subject.manifest());
  return manifest.plain_attempt() != nullptr ? manifest.plain_attempt()->number : 0;
}

}  // namespace

std::optional<StoredDiagnosis> load_diagnosis(const cases::Case& subject) {
  auto stored = cases::read_document_as<StoredDiagnosis>(subject.folder() / cases::k_diagnosis);
  return stored ? std::optional(std::move(*stored)) : std::nullopt;
}

Result<> store_diagnosis(const cases::Case& subject, const StoredDiagnosis& stored) {
  return cases::write_document(subject.folder() / cases::k_diagnosis, stored);
}

Result<report::CallerNotes> load_notes(const cases::Case& subject, const diagnosis::Diagnosis& diagnosis) {
  const fs::path file = subject.folder() / k_notes;
  TRY_ASSIGN(const StoredNotes stored,
             is_file(file) ? cases::read_document_as<StoredNotes>(file) : StoredNotes());
  TRY_ASSIGN(const int run, plain_run_of(subject));
  const bool applies =
      stored.failure.empty() || stored.run == run || stored.failure == identity_of(diagnosis);
  return applies ? report::CallerNotes(stored) : report::CallerNotes();
}

Result<> store_notes(const cases::Case& subject, const diagnosis::Diagnosis& diagnosis,
                     const report::CallerNotes& notes) {
  TRY_ASSIGN(const int run, plain_run_of(subject));
  return cases::write_document(subject.folder() / k_notes, StoredNotes{notes, run, identity_of(diagnosis)});
}

}  // namespace ptodiag::investigation
