#pragma once

#include "cases/case.hpp"
#include "cases/index.hpp"
#include "checkout/checkout.hpp"
#include "diagnosis/evidence.hpp"
#include "diagnosis/finding.hpp"
#include "graph/dumps.hpp"
#include "knowledge/rules.hpp"
#include "rerun/attempt.hpp"
#include "support/context.hpp"

#include <optional>

namespace ptodiag::investigation {

/// A case with what has been worked out about it, each part on first use.
class Investigation {
public:
  Investigation(cases::Case subject, cases::Manifest manifest, std::vector<fs::path> rule_files,
                const Context& context);

  const cases::Case& subject() const { return m_subject; }
  const cases::Manifest& manifest() const { return m_manifest; }

  /// From the case's index, which is made on first use and again when the manifest names another input.
  Result<const diagnosis::Evidence*> evidence();

  /// Like evidence(), for a caller that goes on to read the run's files: fails if one has changed or gone.
  Result<const diagnosis::Evidence*> evidence_on_disk();

  /// Looks for the run's files again, and reads them again if the same run has written more. If they are
  /// gone, or another run has taken their place, the index stays.
  Result<const diagnosis::Evidence*> refresh();

  /// Says which file has changed or gone since it was indexed; empty when none has.
  Text staleness() const;
  /// What looks mistaken in the project's rules, once they were needed.
  std::vector<Text> rule_warnings() const { return m_rules ? m_rules->warnings() : std::vector<Text>(); }

  Result<const graph::Dumps*> dumps();

  /// Paths that may lie in a checkout: where the run took place, and the PyPTO in its tracebacks.
  void add_source_hints(std::vector<fs::path>& hints) const;

  /// The root error alone.
  Result<diagnosis::Diagnosis> classify();

  /// The root error of a run that is not the case's subject. Stores nothing.
  Result<diagnosis::Diagnosis> classify(const rerun::Run& run) const;

  /// The whole analysis, which is also stored in the case. Needs the run's files.
  Result<const diagnosis::Diagnosis*> analyze(const checkout::Checkout* checkout);

  /// The stored analysis if it is of the same files, rules and checkout, or if the files are gone; else
  /// analyze().
  Result<const diagnosis::Diagnosis*> recall(const checkout::Checkout* checkout);

private:
  Result<> index(logs::RunFiles files);
  void adopt(cases::Index index);
  Result<const knowledge::RuleBook*> rules();
  std::string stamp(const checkout::Checkout* checkout) const;

  cases::Case m_subject;
  cases::Manifest m_manifest;
  std::vector<fs::path> m_rule_files;
  const Context& m_context;
  std::optional<knowledge::RuleBook> m_rules;
  std::optional<cases::Index> m_index;
  bool m_is_index_new = false;
  std::optional<diagnosis::Evidence> m_evidence;
  std::optional<graph::Dumps> m_dumps;
  std::optional<diagnosis::Diagnosis> m_classification;
  std::optional<diagnosis::Diagnosis> m_diagnosis;
};

}  // namespace ptodiag::investigation
