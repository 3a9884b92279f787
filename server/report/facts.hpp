#pragma once

#include "report/report.hpp"

#include <vector>

namespace ptodiag::report {

/// One row of a two-column table.
struct Fact {
  Text name;
  Text value;
};

// The report's tables. A row whose value is unknown is left out.
std::vector<Fact> basic_facts(const Subject& subject);
std::vector<Fact> location_facts(const analyse::Finding& finding);
std::vector<Fact> message_facts(const analyse::Finding& finding);
std::vector<Fact> file_facts(const run::Run& run);

/// A probe's first symptom, extra means and final evidence. None for a case that was not probed.
std::vector<Fact> probe_facts(const cases::Manifest& manifest);

/// "F40005, capacity, in pass OoOSchedule"
Text headline(const analyse::Diagnosis& diagnosis);

/// The first few tests that it failed.
Text tests_of(const triage::Failure& failure);

/// "Failure 2 of 3: test_ops.py::test_rope[64]"
Text label_of(const analyse::Diagnosis& diagnosis, std::size_t index);

Text describe(const std::optional<process::Outcome>& outcome);

}  // namespace ptodiag::report
