#pragma once

#include "analyse/finding.hpp"
#include "cases/case.hpp"

#include <string>
#include <vector>

namespace ptodiag::cases {

/// A caller's own analysis. It is checked like ours, and shown as theirs. Stored as notes.json.
struct CallerNotes {
  std::string analysis;
  std::vector<analyse::Citation> evidence;
  std::vector<std::string> unresolved;  ///< Citations that name no line of any file.
  std::vector<std::string> fixes;
};

/// Empty when no caller has added any, or when the case has since been run again with another result:
/// `diagnosis` is the present one.
Result<CallerNotes> load_notes(const Case& subject, const analyse::Diagnosis& diagnosis);
Result<> store_notes(const Case& subject, const analyse::Diagnosis& diagnosis, const CallerNotes& notes);

}  // namespace ptodiag::cases
