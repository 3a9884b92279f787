#include "search/fix_search.hpp"

#include "analyse/values/leads.hpp"
#include "search/off_limits.hpp"
#include "search/screening.hpp"
#include "support/strings.hpp"
#include "triage/identity.hpp"

#include <algorithm>
#include <set>

namespace ptodiag::search {
namespace {

using analyse::Finding;
using analyse::Fix;

/// When this many candidates of one meaning lead to a failure elsewhere, that one is not their doing.
constexpr std::ptrdiff_t k_enough_to_move_on = 2;

/// For the variations of the first wrong output, and of those that are left after an edit that helped.
constexpr int k_first_screen_seconds = 120;
constexpr int k_later_screen_seconds = 30;
constexpr int k_max_screens = 4;

/// A route, and the run that it gave.
struct Node {
  Route route;
  Examined run;
  Gain gain = Gain::none;
  bool fails_elsewhere = false;

  const std::string& meaning() const { return route.steps.back().meaning; }
};

std::vector<Fix> candidates_of(const Finding& finding) {
  std::vector<Fix> all = finding.fixes;
  all.insert(all.end(), finding.candidates.begin(), finding.candidates.end());
  std::erase_if(all, [](const Fix& fix) { return fix.edits.empty(); });
  return all;
}

/// The first failure that has any candidate, or null.
const Finding* target_of(const Examined& run) {
  const auto found = std::ranges::find_if(run.findings, [](const Finding& finding) {
    return !finding.is_fallout && !candidates_of(finding).empty();
  });
  return found == run.findings.end() ? nullptr : &*found;
}

Place place_of(const Finding& finding, const edits::Patch& patch) {
  return finding.user_code.empty() ? Place() : patch.original_of(finding.user_code.front().place);
}

/// Of a run that still fails, sets `gain` and `fails_elsewhere`.
void weigh_progress(const Node& from, const Finding& target, Node& node) {
  const Seen& before = from.run.seen;
  const Seen& after = node.run.seen;
  const bool breaks_another = std::ranges::any_of(before.calls, [&](const KernelOutcome& call) {
    return after.successes(call) < before.successes(call);
  });
  if (breaks_another || after.was_stopped || node.run.findings.empty()) {
    return;
  }
  if (const auto& was = from.run.mismatch) {
    const auto& now = node.run.mismatch;
    node.fails_elsewhere = now && (now->test != was->test || now->at.line != was->at.line);
    node.gain = now && (node.fails_elsewhere || now->distance < was->distance) ? Gain::further : Gain::none;
    return;
  }
  const KernelOutcome* then = before.call_of(target);
  if (then != nullptr && after.successes(*then) > before.successes(*then)) {
    // Wrong values may be the candidate's own doing.
    node.gain = node.run.mismatch ? Gain::further : Gain::cleared;
    return;
  }
  const auto same_test = std::ranges::find_if(node.run.findings, [&](const Finding& finding) {
    return target.tests.empty() || std::ranges::count(finding.tests, target.tests.front()) > 0;
  });
  const Finding& next = same_test == node.run.findings.end() ? node.run.findings.front() : *same_test;
  const KernelOutcome* now = after.call_of(next);
  const bool fell_back =
      then != nullptr &&
      (now == nullptr || (!now->was_built && (then->was_built || now->steps < then->steps)));
  node.fails_elsewhere = !(place_of(next, node.route.patch) == place_of(target, from.route.patch));
  if (!fell_back && (node.fails_elsewhere || !triage::is_same(target, next))) {
    node.gain = Gain::further;
  }
}

class Search {
public:
  Search(const FixQuest& quest, const Examined& start, run::Runner& runner, const Examine& examine,
         const Context& context)
      : m_quest(quest), m_start{.run = start}, m_runner(runner), m_examine(examine), m_context(context) {}

  Result<FixOutcome> run() {
    m_tried.insert(contents_of({}));
    TRY_ASSIGN(std::vector<Route> passing, m_quest.candidates.empty() ? explore(m_start) : try_callers());
    if (m_quest.candidates.empty() && passing.size() > 1 && !m_has_compared) {
      m_outcome.rivals = std::move(passing);
    } else if (!passing.empty() && !m_has_unweighed_rival) {
      TRY_ASSIGN(const Route smallest, pruned(passing.front()));
      TRY(prove(smallest));
    }
    return std::move(m_outcome);
  }

private:
  using Contents = std::map<fs::path, std::string>;
  static Contents contents_of(const Route& route) { return route.patch.contents(); }

  /// The routes through `from` that pass: one, or two that differ in meaning.
  Result<std::vector<Route>> explore(const Node& from) {
    const Finding* target = from.run.mismatch ? &from.run.findings.front() : target_of(from.run);
    TRY_ASSIGN(const std::vector<Fix> candidates, candidates_for(from, target));
    std::vector<Route> passing;
    std::set<std::string> settled;  // The meanings for which a candidate has done its job.
    const auto is_open = [&](const std::string& meaning) {
      return passing.size() < 2 &&
             (settled.empty() || (!meaning.empty() && !settled.contains("") && !settled.contains(meaning)));
    };
    const auto follow = [&](const Node& node) -> Result<> {
      TRY_ASSIGN(const auto routes, node.gain == Gain::passes ? std::vector{node.route} : explore(node));
      passing.insert(passing.end(), routes.begin(), routes.end());
      if (node.gain >= Gain::cleared || !routes.empty()) {
        settled.insert(node.meaning());
      }
      return {};
    };

    // A candidate that only gets further may have caused the next failure, so the others go first.
    std::vector<Node> deferred;
    for (const Fix& candidate : candidates) {
      const auto has_moved_on = [&](const Node& node) {
        return node.fails_elsewhere && node.meaning() == candidate.meaning;
      };
      if (is_open(candidate.meaning) && std::ranges::count_if(deferred, has_moved_on) < k_enough_to_move_on) {
        TRY_ASSIGN(Node node, attempt(from, *target, candidate));
        if (node.gain == Gain::further) {
          deferred.push_back(std::move(node));
        } else if (node.gain > Gain::further) {
          TRY(follow(node));
        }
      }
    }
    std::ranges::stable_partition(deferred, &Node::fails_elsewhere);
    for (const Node& node : deferred) {
      TRY(is_open(node.meaning()) ? follow(node) : Result<>());
    }
    m_has_unweighed_rival = m_has_unweighed_rival || (m_outcome.is_exhausted && !passing.empty());
    return passing;
  }

  Result<std::vector<Fix>> candidates_for(const Node& from, const Finding* target) {
    const bool is_mended =
        target != nullptr && !target->fixes.empty() && !target->fixes.front().edits.empty();
    if (!from.run.mismatch || is_mended || m_screens == k_max_screens) {
      return target != nullptr ? candidates_of(*target) : std::vector<Fix>();
    }
    run::Experiment trial = m_quest.trial;
    trial.overlay = from.route.patch;
    const int seconds = m_screens++ == 0 ? k_first_screen_seconds : k_later_screen_seconds;
    trial.command.timeout_seconds += seconds;
    TRY_ASSIGN(const run::Screening screening,
               screen_variations(*from.run.mismatch, trial, seconds, m_runner, m_context));
    m_outcome.screened += screening.tried;
    std::vector<Fix> fixes;
    std::ranges::transform(screening.leads, std::back_inserter(fixes), analyse::fix_of);
    return fixes;
  }

  /// Those that pass, smallest first.
  Result<std::vector<Route>> try_callers() {
    const Finding target = m_start.run.findings.empty() ? Finding() : m_start.run.findings.front();
    std::vector<Route> passing;
    for (const Fix& candidate : m_quest.candidates) {
      TRY_ASSIGN(Node node, attempt(m_start, target, candidate));
      if (node.gain == Gain::passes) {
        passing.push_back(std::move(node.route));
      }
    }
    std::ranges::stable_sort(passing, {}, [](const Route& route) { return route.patch.size(); });
    return passing;
  }

  Result<Node> attempt(const Node& from, const Finding& target, const Fix& candidate) {
    Node node{from.route};
    node.route.steps.push_back(candidate);
    auto patch = from.route.patch.with(candidate.edits);
    if (const Text objection = patch ? m_off_limits(*patch) : patch.error().message; !objection.empty()) {
      m_outcome.trials.push_back({candidate.edits, Gain::refused, objection});
      return node;
    }
    node.route.patch = std::move(*patch);
    if (!m_tried.insert(contents_of(node.route)).second || !take_trial()) {
      return node;
    }
    const edits::Edit& first = candidate.edits.front();
    m_context.report(say("fix.trying", {{"number", m_count},
                                        {"place", first.place.brief()},
                                        {"text", shorten(first_line(trim(first.after)), 100)}}));
    TRY_ASSIGN(node.run, run_with(m_quest.trial, node.route.patch));
    const Ruling ruling = judge(m_start.run.seen, node.run.seen);
    if (ruling.trial == Trial::passes) {
      node.gain = Gain::passes;
      m_has_compared = node.run.seen.comparisons > 0;
    } else {
      weigh_progress(from, target, node);
    }
    const bool has_failure = !node.run.findings.empty();
    m_outcome.trials.push_back({candidate.edits, node.gain,
                                node.gain == Gain::passes ? Text()
                                : has_failure             ? describe(node.run.seen.triage)
                                                          : ruling.why});
    if (node.gain == Gain::cleared) {
      m_outcome.furthest = node.route;
      m_outcome.remaining = node.run.findings.front();
    }
    return node;
  }

  bool take_trial() {
    m_outcome.is_exhausted = m_count == m_quest.max_trials;
    m_count += m_outcome.is_exhausted ? 0 : 1;
    return !m_outcome.is_exhausted;
  }

  Result<Examined> run_with(run::Experiment experiment, const edits::Patch& patch) {
    experiment.overlay = patch;
    TRY_ASSIGN(const run::Run made, m_runner.run(experiment, m_context));
    return m_examine(made);
  }

  /// Without the steps that a later one has made needless.
  Result<Route> pruned(Route route) {
    for (std::size_t dropped = route.steps.size() - 1; dropped-- > 0;) {
      Route shorter = route;
      shorter.steps.erase(shorter.steps.begin() + static_cast<std::ptrdiff_t>(dropped));
      Result<edits::Patch> patch = edits::Patch();
      for (const Fix& step : shorter.steps) {
        patch = patch ? patch->with(step.edits) : patch;
      }
      if (patch && m_tried.insert(patch->contents()).second && take_trial()) {
        m_context.report(say("fix.pruning", {{"number", m_count}}));
        TRY_ASSIGN(const Examined run, run_with(m_quest.trial, *patch));
        if (judge(m_start.run.seen, run.seen).trial == Trial::passes) {
          route = {shorter.steps, *patch};
        }
      }
    }
    return route;
  }

  Result<> prove(const Route& route) {
    m_context.report(say("fix.proving"));
    TRY_ASSIGN(const Examined run, run_with(m_quest.proof, route.patch));
    m_outcome.proof = judge(m_start.run.seen, run.seen);
    m_outcome.has_compared = run.seen.comparisons > 0;
    m_outcome.remaining.reset();
    m_outcome.furthest.reset();
    (m_outcome.proof->trial == Trial::passes ? m_outcome.proven : m_outcome.furthest) = route;
    return {};
  }

  const FixQuest& m_quest;
  const Node m_start;
  run::Runner& m_runner;
  const Examine& m_examine;
  const Context& m_context;

  FixOutcome m_outcome;
  std::set<Contents> m_tried;
  OffLimits m_off_limits;
  int m_count = 0;
  int m_screens = 0;
  bool m_has_compared = false;         ///< What passes has the right values, so it cannot mean anything else.
  bool m_has_unweighed_rival = false;  ///< The trials ran out before another meaning was ruled out.
};

}  // namespace

Text reasons_for(const Route& route) {
  Text reasons;
  for (const Fix& step : route.steps) {
    reasons = sentences({reasons, step.text});
  }
  return reasons;
}

Result<FixOutcome> search_fix(const FixQuest& quest, const Examined& start, run::Runner& runner,
                              const Examine& examine, const Context& context) {
  return Search(quest, start, runner, examine, context).run();
}

}  // namespace ptodiag::search
