#pragma once

#include "report/report.hpp"

#include <string_view>

namespace ptodiag::report {

/// The six headings are there, in order, each with something under it.
cases::Checkpoint check_format(std::string_view markdown, Language language);

/// Each link of the chain has evidence, and so has a caller's analysis.
cases::Checkpoint check_evidence(const analyse::Finding& finding, const CallerNotes& notes);

/// There is a fix that names what to change. Each of a caller's gives a command, or names a file, a symbol, a
/// pass or an option that the case or PyPTO has.
cases::Checkpoint check_fixes(const analyse::Finding& finding, const CallerNotes& notes);

struct NamedLink {
  std::string_view key;
  Text name;
  const analyse::Link& link;
};

/// Symptom, trigger, state and rule.
std::vector<NamedLink> links_of(const analyse::Chain& chain);

}  // namespace ptodiag::report
