#pragma once

#include "analyse/finding.hpp"
#include "run/experiment.hpp"
#include "search/oracle.hpp"

#include <functional>
#include <optional>
#include <vector>

namespace ptodiag::search {

/// A run, with what the search needs of its diagnosis.
struct Examined {
  Seen seen;
  std::vector<analyse::Finding> findings;      ///< Of seen.triage.failures, in their order.
  std::optional<python::Comparison> mismatch;  ///< The wrong output behind the first.
};
using Examine = std::function<Result<Examined>(const run::Run&)>;

/// What a candidate did to the failure that it was meant for.
enum class Gain {
  refused,  ///< It was not run.
  none,
  further,  ///< The kernel got at least as far, and failed in another way.
  cleared,  ///< The kernel compiled, and something else failed.
  passes,
};
constexpr auto enum_names(Gain) {
  return names("refused", "fails", "further", "cleared", "passes");
}

struct Tried {
  std::vector<edits::Edit> edits;  ///< Its own, without those of the candidates that it builds on.
  Gain gain = Gain::none;
  Text why;  ///< Unless it passes.
};

/// Candidates that build on each other.
struct Route {
  std::vector<analyse::Fix> steps;
  edits::Patch patch;
};

/// What its steps say for themselves.
Text reasons_for(const Route& route);

struct FixOutcome {
  std::vector<Tried> trials;
  std::optional<Route> proven;
  std::optional<Ruling> proof;    ///< Of the one whole run, if it came to that.
  std::vector<Route> rivals;      ///< They all pass and mean different things, so none is chosen.
  std::optional<Route> furthest;  ///< Without a proof: what got furthest, and the failure that it left.
  std::optional<analyse::Finding> remaining;
  int screened = 0;           ///< The variations that were tried besides `trials`.
  bool has_compared = false;  ///< The proof compared real values with a reference.
  bool is_exhausted = false;  ///< It stopped at the limit on trials.
};

struct FixQuest {
  run::Experiment trial;  ///< Both without an overlay.
  run::Experiment proof;
  int max_trials = 0;
  /// The caller's. With any, each of them is tried, and none of ours.
  std::vector<analyse::Fix> candidates;
};

/// Tries candidates on `start` and on whatever fails next, and proves the smallest change that passes.
Result<FixOutcome> search_fix(const FixQuest& quest, const Examined& start, run::Runner& runner,
                              const Examine& examine, const Context& context);

}  // namespace ptodiag::search
