#pragma once

#include "analyse/finding.hpp"
#include "cases/case.hpp"
#include "cases/index.hpp"
#include "checkout/checkout.hpp"
#include "graph/dumps.hpp"
#include "knowledge/rules.hpp"
#include "run/run.hpp"
#include "support/context.hpp"

#include <optional>

namespace ptodiag::cases {

/// A case with what has been worked out about it, each part on first use.
class Investigation {
public:
  Investigation(Case subject, Manifest manifest, std::vector<fs::path> rule_files, const Context& context);

  const Case& subject() const { return m_subject; }
  const Manifest& manifest() const { return m_manifest; }

  /// From the case's index, which is made on first use and again when the manifest names another input.
  Result<const run::Run*> run();

  /// Like run(), for a caller that goes on to read the run's files: fails if one has changed or gone.
  Result<const run::Run*> run_on_disk();

  /// Looks for the run's files again, and reads them again if the same run has written more. If they are
  /// gone, or another run has taken their place, the index stays.
  Result<const run::Run*> refresh();

  /// Says which file has changed or gone since it was indexed; empty when none has.
  Text staleness() const;
  /// What looks mistaken in the project's rules, once they were needed.
  std::vector<Text> rule_warnings() const;

  /// Paths that may lie in a checkout: where the run took place, and the PyPTO in its tracebacks.
  void add_source_hints(std::vector<fs::path>& hints) const;

  /// The run's failures, not yet explained. `checkout` may be null, here and below.
  Result<triage::Triage> triage(const checkout::Checkout* checkout);

  Result<const knowledge::RuleBook*> rules();

  /// The whole analysis, which is also stored in the case. Needs the run's files.
  Result<const analyse::Diagnosis*> analyze(const checkout::Checkout* checkout);

  /// The stored analysis if it is of the same files, rules and checkout, or if the files are gone; else
  /// analyze().
  Result<const analyse::Diagnosis*> recall(const checkout::Checkout* checkout);

private:
  Result<> index(logs::RunFiles files);
  void adopt(Index index);
  std::string stamp(const checkout::Checkout* checkout) const;

  Case m_subject;
  Manifest m_manifest;
  std::vector<fs::path> m_rule_files;
  const Context& m_context;
  std::optional<knowledge::RuleBook> m_rules;
  std::optional<Index> m_index;
  bool m_is_index_new = false;
  std::optional<run::Run> m_run;

  std::optional<analyse::Diagnosis> m_diagnosis;
};

}  // namespace ptodiag::cases
