#pragma once

#include "graph/dumps.hpp"
#include "run/run.hpp"
#include "triage/failure.hpp"
#include "triage/root_error.hpp"

namespace ptodiag::triage {

/// Sets the pass, function, generated op and component of a failure that has its root error and code.
void locate_failure(const SortedErrors& errors, const run::Run& run, Failure& failure);

/// The pass in which the logs, or without them the dumps, stop.
std::optional<logs::PassStart> pass_left_running(const run::Run& run);

}  // namespace ptodiag::triage
