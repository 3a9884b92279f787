#pragma once

#include "analyse/finding.hpp"
#include "cases/case.hpp"

#include <optional>
#include <string>

namespace ptodiag::cases {

/// A case's diagnosis.json: the whole analysis in both languages, with the excerpts that it cites.
struct StoredDiagnosis {
  std::string stamp;           ///< Of what it was made from.
  std::optional<int> subject;  ///< The attempt that it is about.
  analyse::Diagnosis diagnosis;
};

/// Nothing when the case has none, or none that can be read.
std::optional<StoredDiagnosis> load_diagnosis(const Case& subject);
Result<> store_diagnosis(const Case& subject, const StoredDiagnosis& stored);

}  // namespace ptodiag::cases
