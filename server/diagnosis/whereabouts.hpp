#pragma once

#include "diagnosis/evidence.hpp"
#include "diagnosis/finding.hpp"
#include "diagnosis/root_error.hpp"
#include "graph/dumps.hpp"

namespace ptodiag::diagnosis {

/// Sets the pass, function, generated op and component of a finding that has its root error and code.
void locate_failure(const SortedErrors& errors, const Evidence& evidence, const graph::Dumps& dumps,
                    Finding& finding);

/// The pass in which the logs, or without them the dumps, stop.
std::optional<logs::PassStart> pass_left_running(const Evidence& evidence, const graph::Dumps& dumps);

}  // namespace ptodiag::diagnosis
