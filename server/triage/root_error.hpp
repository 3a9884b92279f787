#pragma once

#include "triage/judged_error.hpp"

#include <optional>
#include <string>
#include <vector>

namespace ptodiag::triage {

/// The errors of one test or process, sorted by what they are to its failure.
struct SortedErrors {
  std::optional<JudgedError> root;  ///< Only the end of the run may lack one.
  std::optional<JudgedError> cause;
  Errors ending;                   ///< The exception or crash that ended it, and those it was raised from.
  Errors cascade;                  ///< The rest of the same failure.
  std::vector<std::string> peers;  ///< The processes that logged the same failure.
  std::string test;
  bool survived_compiling = false;  ///< An exception that it caught is why the log stops inside a pass.
  bool is_last_to_compile = false;  ///< No later failure came from the compiler.
  bool ends_run = false;            ///< The exit status and the end of the log are its own.
};

struct SortedRun {
  std::vector<SortedErrors> failures;  ///< Several may be one and the same.
  Errors harmless;                     ///< Noise, and errors that the program survived.
};

/// Finds the error that each test or process ended on, and goes back to the first error of that same failure.
SortedRun sort_errors(const run::Run& run, const knowledge::RuleBook& rules);

}  // namespace ptodiag::triage
