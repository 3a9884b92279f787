#pragma once

#include "diagnosis/finding.hpp"

#include <string>

namespace ptodiag::investigation {

/// Equal for two runs that fail in the same way. Classification is enough for it.
std::string identity_of(const diagnosis::Diagnosis& diagnosis);

inline bool is_same_failure(const diagnosis::Diagnosis& first, const diagnosis::Diagnosis& second) {
  return identity_of(first) == identity_of(second);
}

/// "F40005 OoOSchedule: Alloc tensor...", or how the run ended when it gave no message.
Text describe_failure(const diagnosis::Diagnosis& diagnosis);

}  // namespace ptodiag::investigation
