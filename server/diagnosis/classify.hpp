#pragma once

#include "diagnosis/evidence.hpp"
#include "diagnosis/finding.hpp"
#include "graph/dumps.hpp"
#include "knowledge/rules.hpp"

namespace ptodiag::diagnosis {

/// Whether the run failed and, if so, its root error and where that was raised. Reads no file.
/// Fails when nothing in the evidence comes from a PyPTO program.
Result<Diagnosis> classify(const Evidence& evidence, const graph::Dumps& dumps,
                           const knowledge::RuleBook& rules);

}  // namespace ptodiag::diagnosis
