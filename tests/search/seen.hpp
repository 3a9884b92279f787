#pragma once

#include "search/oracle.hpp"

namespace ptodiag::search {

inline triage::Failure failure_of(const std::string& message, std::vector<std::string> tests = {}) {
  triage::Failure failure{.message = message, .tests = std::move(tests)};
  failure.root.text = failure.root.message = message;
  return failure;
}

/// A run that ended with those failures, or passed without any.
inline Seen seen_with(std::vector<triage::Failure> failures, std::vector<KernelOutcome> calls = {}) {
  const auto verdict = failures.empty() ? triage::Verdict::ok : triage::Verdict::failed;
  return {.triage = {verdict, std::move(failures)}, .calls = std::move(calls)};
}

}  // namespace ptodiag::search
