#include "investigation/failures.hpp"

#include "rerun/signature.hpp"
#include "support/identifiers.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

namespace ptodiag::investigation {

std::string identity_of(const diagnosis::Diagnosis& diagnosis) {
  const diagnosis::Finding& finding = diagnosis.finding;
  // Where a silent run's log ends is a matter of timing.
  const std::string message = finding.root.text.empty() ? "" : rerun::signature_of(finding.message);
  return stable_hash(fmt::format("{}|{}|{}|{}|{}|{}", name_of(diagnosis.verdict), name_of(finding.manner),
                                 finding.code, finding.pass, finding.root.exception, message));
}

Text describe_failure(const diagnosis::Diagnosis& diagnosis) {
  const diagnosis::Finding& finding = diagnosis.finding;
  if (diagnosis.verdict != diagnosis::Verdict::failed || finding.root.text.empty()) {
    const bool is_hang = finding.manner == diagnosis::Manner::hang;
    const Text silence = say(is_hang ? "rerun.silent_hang" : "rerun.silent_end");
    return finding.pass.empty() ? silence
                                : fill("{pass}: {silence}", {{"pass", finding.pass}, {"silence", silence}});
  }
  const std::string source(
      trim(finding.code + " " + (finding.pass.empty() ? finding.root.exception : finding.pass)));
  return (source.empty() ? "" : source + ": ") + shorten(first_line(trim(finding.message)), 240);
}

}  // namespace ptodiag::investigation
