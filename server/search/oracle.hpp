#pragma once

#include "knowledge/rules.hpp"
#include "run/run.hpp"
#include "triage/failure.hpp"

#include <optional>
#include <set>
#include <string>
#include <vector>

// The one place that says whether a failure is gone.

namespace ptodiag::search {

/// How one call of a kernel went.
struct KernelOutcome {
  std::string kernel;
  std::string test;
  bool has_succeeded = false;
  bool was_built = false;  ///< It got through the front end.
  std::size_t steps = 0;   ///< Those that ran.

  bool is_like(const KernelOutcome& other) const { return kernel == other.kernel && test == other.test; }
};

/// What a run showed. It outlives the run's files.
struct Seen {
  static Seen of(const run::Run& run, triage::Triage triaged);

  triage::Triage triage;
  std::optional<logs::TestTally> tests;
  std::vector<KernelOutcome> calls;
  std::set<std::string> errors;  ///< The signature of each that was logged, survived or not.
  std::size_t comparisons = 0;   ///< Of real values with a reference.
  bool was_stopped = false;
  Text doubt;

  /// The call that `failure` ended, or null.
  const KernelOutcome* call_of(const triage::Failure& failure) const;
  /// How many calls of that kernel by that test succeeded.
  std::ptrdiff_t successes(const KernelOutcome& like) const;
};

enum class Trial {
  passes,
  same,       ///< The first failure is still there, even if the program now survives it.
  different,  ///< It is gone, and the run failed in another way.
  invalid,    ///< The run shows neither: it was cut short, or it left out what had failed.
};

struct Ruling {
  Trial trial = Trial::invalid;
  Text why;
};

/// Exit status 0 proves nothing by itself: what failed `before` must have run again, and the error be gone.
Ruling judge(const Seen& before, const Seen& after);

}  // namespace ptodiag::search
