#pragma once

#include "knowledge/rules.hpp"
#include "run/run.hpp"

#include <optional>
#include <string>
#include <vector>

namespace ptodiag::triage {

/// An error with the rule that it matches.
struct JudgedError {
  const logs::Incident* incident = nullptr;
  knowledge::RuleMatch match;  ///< Without a rule when none matches.

  const logs::Record& record() const { return incident->record; }
  knowledge::Role role() const { return match.rule != nullptr ? match.rule->role : knowledge::Role::root; }
};

/// A run's errors, sorted by what they are to its failure.
struct SortedErrors {
  std::optional<JudgedError> root;
  std::optional<JudgedError> cause;
  std::vector<JudgedError>
      ending;  ///< The exception or crash that ended the run, and those it was raised from.
  std::vector<JudgedError> cascade;   ///< The rest of the same failure.
  std::vector<JudgedError> harmless;  ///< Noise, and errors that the program caught and survived.
  std::vector<std::string> peers;     ///< The processes that logged the same failure.
};

/// Finds the error that the run ended on, and goes back to the first error of that same failure.
SortedErrors sort_errors(const run::Run& run, const knowledge::RuleBook& rules);

/// Python's wrapper puts a general F0 code on any exception, even one from deep in a pass or CodeGen.
bool has_wrappers_code(const logs::Record& record);

/// A record's message, after its Python class if that says something.
std::string message_of(const logs::Record& record);

}  // namespace ptodiag::triage
