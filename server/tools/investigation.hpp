#pragma once

#include "cases/case.hpp"
#include "diagnosis/evidence.hpp"
#include "diagnosis/finding.hpp"
#include "graph/dumps.hpp"
#include "knowledge/rules.hpp"
#include "source/checkout.hpp"

#include <optional>

namespace ptodiag::tools {

/// A case with what has been worked out about it, each part on first use.
class Investigation {
public:
  Investigation(cases::Case subject, cases::Manifest manifest, knowledge::RuleBook rules,
                const Context& context);

  const cases::Case& subject() const { return m_subject; }
  const cases::Manifest& manifest() const { return m_manifest; }
  const knowledge::RuleBook& rules() const { return m_rules; }

  /// From the case's index, which is made on first use and again when the manifest names another input.
  Result<const diagnosis::Evidence*> evidence();

  /// Like evidence(), for a caller that goes on to read the run's files: fails if one has changed or gone.
  Result<const diagnosis::Evidence*> evidence_on_disk();

  Result<const graph::Dumps*> dumps();

  /// The root error alone.
  Result<diagnosis::Diagnosis> classify();

  /// The whole analysis, which is also stored in the case.
  Result<const diagnosis::Diagnosis*> analyze(const source::Checkout* checkout);

private:
  cases::Case m_subject;
  cases::Manifest m_manifest;
  knowledge::RuleBook m_rules;
  const Context& m_context;
  std::optional<diagnosis::Evidence> m_evidence;
  std::optional<graph::Dumps> m_dumps;
  std::optional<diagnosis::Diagnosis> m_diagnosis;
};

}  // namespace ptodiag::tools
