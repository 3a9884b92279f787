#pragma once

#include "analyse/exhibits.hpp"
#include "triage/failure.hpp"

#include <string>
#include <vector>

namespace ptodiag::analyse {

using triage::Failure;
using triage::FailureMode;
using triage::Followup;
using triage::Missing;
using triage::Verdict;

enum class Confidence { guess, likely, confirmed };
constexpr auto enum_names(Confidence) {
  return names("guess", "likely", "confirmed");
}

/// A failure, explained. Only decide() makes one. Its `facts` and `function` include what the analysers
/// found.
struct Finding : Failure {
  Text summary;
  knowledge::Fault fault = knowledge::Fault::unknown;
  Confidence confidence = Confidence::guess;
  std::string culprit_pass;
  std::vector<std::string> candidate_passes;  ///< When the evidence singles out none.
  Chain chain;
  std::vector<Fix> fixes;
  std::vector<Fix>
      candidates;  ///< More edits for `fix` to try after those of `fixes`, best first. Not shown.
  std::vector<Missing> missing;

  std::vector<SuspectOp> ops;       ///< Best first.
  std::vector<UserLine> user_code;  ///< At most three, best first.
  std::vector<Detail> details;
  std::vector<Picture> pictures;  ///< One, or the same place before and after the culprit.
  std::vector<PassStep> timeline;
};

/// A run, explained.
struct Diagnosis {
  Verdict verdict = Verdict::inconclusive;
  Text summary;  ///< The first finding's, if there is one; like `missing`.
  std::vector<Missing> missing;
  std::vector<Finding> findings;  ///< Some when the verdict is `failed`. The one to mend first is first.
  std::vector<logs::Record> harmless;

  /// The first finding; an empty one when there is none.
  const Finding& finding() const {
    static const Finding none;
    return findings.empty() ? none : findings.front();
  }
};

}  // namespace ptodiag::analyse
