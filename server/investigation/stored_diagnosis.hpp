#pragma once

#include "cases/case.hpp"
#include "diagnosis/finding.hpp"
#include "report/report.hpp"

#include <optional>
#include <string>

namespace ptodiag::investigation {

/// A case's diagnosis.json: the whole analysis in both languages, with the excerpts that it cites.
struct StoredDiagnosis {
  std::string stamp;           ///< Of what it was made from.
  std::optional<int> subject;  ///< The attempt that it is about. Early releases did not store it.
  diagnosis::Diagnosis diagnosis;
};

/// Nothing when the case has none, or none that can be read.
std::optional<StoredDiagnosis> load_diagnosis(const cases::Case& subject);
Result<> store_diagnosis(const cases::Case& subject, const StoredDiagnosis& stored);

/// A case's notes.json. Empty when no caller has added any, or when the case has since been run again with
/// another result: `diagnosis` is the present one.
Result<report::CallerNotes> load_notes(const cases::Case& subject, const diagnosis::Diagnosis& diagnosis);
Result<> store_notes(const cases::Case& subject, const diagnosis::Diagnosis& diagnosis,
                     const report::CallerNotes& notes);

}  // namespace ptodiag::investigation
