#include "rerun/proven_patch.hpp"

#include "edits/journal.hpp"
#include "support/identifiers.hpp"

#include <unistd.h>

#include <algorithm>

namespace ptodiag::rerun {

void note_patch(const edits::Patch& patch, cases::Attempt& attempt) {
  attempt.edits = patch.edits();
  for (const auto& [path, content] : patch.originals()) {
    attempt.originals[path] = stable_hash(content);
  }
}

Result<edits::Patch> patch_of(const cases::Attempt& attempt) {
  if (attempt.is_applied) {
    return bad_input(say("fix.applied_before"));
  }
  for (const auto& [path, hash] : attempt.originals) {
    if (stable_hash(read_file(path).value_or("")) != hash) {
      return failed(say("fix.changed_meanwhile", {{"file", path}}));
    }
  }
  return edits::Patch().with(attempt.edits);
}

Result<> apply_patch(const cases::Attempt& attempt, const cases::Case& subject) {
  TRY_ASSIGN(edits::Journal journal,
             edits::Journal::open(subject.home(), "fix --apply", edits::Lifetime::call));
  TRY_ASSIGN(const edits::Patch patch, patch_of(attempt));
  for (const auto& [path, content] : patch.contents()) {
    // A write replaces the file, which its own permissions would not prevent.
    if (::access(path.c_str(), W_OK) != 0) {
      return cannot_write(path);
    }
    TRY(journal.write(path, content));
  }
  TRY(journal.commit());
  TRY(subject.update([&](cases::Manifest& manifest) {
    std::ranges::find(manifest.attempts, attempt.number, &cases::Attempt::number)->is_applied = true;
  }));
  return {};
}

}  // namespace ptodiag::rerun
