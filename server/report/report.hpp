#pragma once

#include "analyse/finding.hpp"
#include "cases/manifest.hpp"
#include "cases/notes.hpp"
#include "cases/progress.hpp"
#include "run/run.hpp"

#include <string>
#include <vector>

namespace ptodiag::report {

using cases::CallerNotes;

/// All that a report is made from.
struct Subject {
  const cases::Manifest& manifest;
  const run::Run& run;
  const analyse::Diagnosis& diagnosis;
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
