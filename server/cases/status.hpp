#pragma once

#include "analyse/finding.hpp"
#include "cases/case.hpp"

#include <optional>
#include <string>

namespace ptodiag::cases {

enum class CaseState { undiagnosed, diagnosed, fixed, running, interrupted, unreadable };
constexpr auto enum_names(CaseState) {
  return names("undiagnosed", "diagnosed", "fixed", "running", "interrupted", "unreadable");
}

struct CaseStatus {
  CaseState state = CaseState::undiagnosed;
  std::optional<triage::Verdict> verdict;
  std::string summary;  ///< Short, and free of secrets.
};

/// Whether the newest run passed with the files as they are: a verify_fix, or a proof that was applied.
bool is_fixed(const Manifest& manifest);

/// From what the case has stored; nothing is analysed.
CaseStatus status_of(const Case& subject, Language language);

}  // namespace ptodiag::cases
