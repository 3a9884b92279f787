#pragma once

#include "triage/failure.hpp"

namespace ptodiag::triage {

/// Whether two runs, or two tests, failed in the same way.
bool is_same(const Failure& first, const Failure& second);

/// The same but for the numbers in its message, as when a smaller kernel fails at the same check.
bool is_same_kind(Failure first, Failure second);

/// "F40005 OoOSchedule: Alloc tensor...", or how the run ended when it gave no message.
Text describe(const Failure& failure);

/// Its first failure, else its summary.
Text describe(const Triage& triaged);

}  // namespace ptodiag::triage
