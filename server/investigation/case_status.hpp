#pragma once

#include "cases/case.hpp"
#include "diagnosis/finding.hpp"

#include <optional>
#include <string>

namespace ptodiag::investigation {

enum class CaseState { undiagnosed, diagnosed, fixed, running, interrupted, unreadable };
constexpr auto enum_names(CaseState) {
  return names("undiagnosed", "diagnosed", "fixed", "running", "interrupted", "unreadable");
}

struct CaseStatus {
  CaseState state = CaseState::undiagnosed;
  std::optional<diagnosis::Verdict> verdict;
  std::string summary;  ///< Short, and free of secrets.
};

/// Whether the newest run is a verify_fix that succeeded.
bool is_fixed(const cases::Manifest& manifest);

/// From what the case has stored; nothing is analysed.
CaseStatus status_of(const cases::Case& subject, Language language);

}  // namespace ptodiag::investigation
