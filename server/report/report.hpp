#pragma once

#include "cases/manifest.hpp"
#include "cases/progress.hpp"
#include "diagnosis/evidence.hpp"
#include "diagnosis/finding.hpp"

#include <string>
#include <vector>

namespace ptodiag::report {

/// A caller's own analysis. It is checked like ours, and shown as theirs.
struct CallerNotes {
  std::string analysis;
  std::vector<diagnosis::Citation> evidence;
  std::vector<std::string> unresolved;  ///< Citations that name no line of any file.
  std::vector<std::string> fixes;
};

/// All that a report is made from.
struct Subject {
  const cases::Manifest& manifest;
  const diagnosis::Evidence& evidence;
  const diagnosis::Diagnosis& diagnosis;
  CallerNotes notes;
  std::vector<cases::Return> returns;
  std::string checkout;  ///< Its root and version; empty without one.
};

enum class Format { markdown, html };
constexpr auto enum_names(Format) {
  return names("markdown", "html");
}

struct Report {
  std::string content;
  std::vector<cases::Checkpoint> checks;  ///< format, evidence-chain, actionable-fix
};

/// The six sections, free of secrets. Text from logs and scripts stays text.
Report write_report(const Subject& subject, Format format, Language language);

}  // namespace ptodiag::report
