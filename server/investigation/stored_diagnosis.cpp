#include "investigation/stored_diagnosis.hpp"

#include "cases/document.hpp"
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
PTODIAG_JSON_FIELDS(Finding, component, category, manner, code, pass, function, message, raised_at, root,
                    cause, cascade, harmless, generated_op, traceback, peers, rule_id, facts, summary, fault,
                    confidence, culprit_pass, candidate_passes, ops, user_code, chain, fixes, details,
                    pictures, timeline, missing)
PTODIAG_JSON_FIELDS(Diagnosis, verdict, finding)
}  // namespace ptodiag::diagnosis

namespace ptodiag::report {
PTODIAG_JSON_FIELDS(CallerNotes, analysis, evidence, unresolved, fixes)
}

namespace ptodiag::investigation {

PTODIAG_JSON_FIELDS(StoredDiagnosis, stamp, diagnosis)

std::optional<StoredDiagnosis> load_diagnosis(const cases::Case& subject) {
  auto stored = cases::read_document_as<StoredDiagnosis>(subject.folder() / "diagnosis.json");
  return stored ? std::optional(std::move(*stored)) : std::nullopt;
}

Result<> store_diagnosis(const cases::Case& subject, const StoredDiagnosis& stored) {
  return cases::write_document(subject.folder() / "diagnosis.json", stored);
}

Result<report::CallerNotes> load_notes(const cases::Case& subject) {
  const fs::path file = subject.folder() / "notes.json";
  return is_file(file) ? cases::read_document_as<report::CallerNotes>(file) : report::CallerNotes();
}

Result<> store_notes(const cases::Case& subject, const report::CallerNotes& notes) {
  return cases::write_document(subject.folder() / "notes.json", notes);
}

}  // namespace ptodiag::investigation
