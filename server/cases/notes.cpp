#include "cases/notes.hpp"

#include "cases/document.hpp"
#include "cases/stored_exhibits.hpp"
#include "support/identifiers.hpp"
#include "triage/signature.hpp"

#include <fmt/format.h>

namespace ptodiag::cases {
namespace {

constexpr const char* k_notes = "notes.json";

struct StoredNotes : CallerNotes {
  int run = 0;  ///< The plain attempt that they are about. A probe of it may show the failure differently.
  std::string failure;               ///< Its failure_key(). Notes without one are about the whole case.
  std::optional<std::string> cause;  ///< Its cause_key(), if it had a cause.
};

PTODIAG_JSON_FIELDS(StoredNotes, analysis, evidence, unresolved, fixes, run, failure, cause)

/// Part of the stored format: it must give the same for the same failure in every release.
std::string failure_key(const analyse::Diagnosis& diagnosis) {
  const triage::Failure& failure = diagnosis.finding();
  return stable_hash(fmt::format("{}|{}|{}|{}|{}|{}", name_of(diagnosis.verdict), name_of(failure.mode),
                                 failure.code, failure.pass, failure.root.exception,
                                 failure.is_silent() ? "" : triage::signature_of(failure.message)));
}

std::optional<std::string> cause_key(const analyse::Diagnosis& diagnosis) {
  const auto& cause = diagnosis.finding().cause;
  return cause ? std::optional(stable_hash(triage::signature_of(cause->message))) : std::nullopt;
}

Result<int> plain_run_of(const Case& subject) {
  TRY_ASSIGN(const Manifest manifest, subject.manifest());
  return manifest.plain_attempt() != nullptr ? manifest.plain_attempt()->number : 0;
}

}  // namespace

Result<CallerNotes> load_notes(const Case& subject, const analyse::Diagnosis& diagnosis) {
  const fs::path file = subject.folder() / k_notes;
  TRY_ASSIGN(const StoredNotes stored, is_file(file) ? read_document_as<StoredNotes>(file) : StoredNotes());
  TRY_ASSIGN(const int run, plain_run_of(subject));
  const bool is_same_failure =
      stored.failure == failure_key(diagnosis) && (!stored.cause || stored.cause == cause_key(diagnosis));
  return stored.failure.empty() || stored.run == run || is_same_failure ? CallerNotes(stored) : CallerNotes();
}

Result<> store_notes(const Case& subject, const analyse::Diagnosis& diagnosis, const CallerNotes& notes) {
  TRY_ASSIGN(const int run, plain_run_of(subject));
  return write_document(subject.folder() / k_notes,
                        StoredNotes{notes, run, failure_key(diagnosis), cause_key(diagnosis)});
}

}  // namespace ptodiag::cases
