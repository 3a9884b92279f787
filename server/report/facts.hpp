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
std::vector<Fact> location_facts(const diagnosis::Finding& finding);
std::vector<Fact> message_facts(const diagnosis::Finding& finding);
std::vector<Fact> file_facts(const diagnosis::Evidence& evidence);

/// A probe's first symptom, extra means and final evidence. None for a case that was not probed.
std::vector<Fact> probe_facts(const cases::Manifest& manifest);

/// "F40005, capacity, in pass OoOSchedule"
Text headline(const diagnosis::Diagnosis& diagnosis);

Text describe(const std::optional<process::Outcome>& outcome);

}  // namespace ptodiag::report
