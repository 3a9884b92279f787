#pragma once

#include "run/run.hpp"
#include "triage/failure.hpp"

namespace ptodiag::triage {

/// Corrects what the logs and the exit status say by what the agent saw of the kernels' values, or of a check
/// that had none to go by.
void weigh_values(const run::Run& run, const knowledge::RuleBook& rules, Triage& triaged);

/// The wrong output behind a failure, or null.
const python::Comparison* mismatch_of(const run::Run& run, const Failure& failure);

/// The call whose values a pass changed, if that is the failure; else null.
const python::ComputedCall* miscompiled_call_of(const run::Run& run, const Failure& failure);

/// Runners name a test in full or by its end: "tests/test_a.py::TestB::test_c[8]", "TestB.test_c[8]".
bool is_same_test(const std::string& node, const std::string& named);

}  // namespace ptodiag::triage
