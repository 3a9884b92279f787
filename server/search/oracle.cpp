#include "search/oracle.hpp"

#include "support/strings.hpp"
#include "triage/identity.hpp"
#include "triage/signature.hpp"
#include "triage/values.hpp"

#include <algorithm>

namespace ptodiag::search {
namespace {

/// The agent drops the good calls of a process past this many, so an absent one may then have run.
constexpr std::ptrdiff_t k_recorded_good_calls = 64;

bool is_survived(const Seen& before, const triage::Failure& failure, const Seen& after) {
  const std::string signature = triage::signature_of(failure.root.message);
  const bool was_harmless = std::ranges::any_of(before.triage.harmless, [&](const logs::Record& record) {
    return triage::signature_of(record.message) == signature;
  });
  const KernelOutcome* call = before.call_of(failure);
  const bool still_fails = call != nullptr && after.successes(*call) <= before.successes(*call) &&
                           std::ranges::any_of(after.calls, [&](const KernelOutcome& again) {
                             return again.is_like(*call) && !again.has_succeeded;
                           });
  return still_fails || (!failure.is_silent() && !was_harmless && after.errors.contains(signature));
}

/// Whether the call that had failed was made again, or that of a new kernel in its place.
bool was_made_again(const KernelOutcome& call, const Seen& before, const Seen& after) {
  const auto is_new_kernel = [&](const KernelOutcome& made) {
    return made.has_succeeded && made.test == call.test &&
           std::ranges::count(before.calls, made.kernel, &KernelOutcome::kernel) == 0;
  };
  const bool is_still_there = std::ranges::count(after.calls, call.kernel, &KernelOutcome::kernel) > 0;
  return after.successes(call) > before.successes(call) ||
         (!is_still_there && before.calls.size() == after.calls.size() &&
          std::ranges::any_of(after.calls, is_new_kernel)) ||
         std::ranges::count(after.calls, true, &KernelOutcome::has_succeeded) >= k_recorded_good_calls;
}

int left_out(const logs::TestTally& tests) {
  return tests.skipped + tests.xfailed + tests.deselected;
}

/// Why a run without a failure is no proof. Empty if it is one.
Text doubt_about(const Seen& before, const Seen& after) {
  bool are_all_seen_to_run = !before.triage.failures.empty();
  Text unmade;
  for (const triage::Failure& failure : before.triage.failures) {
    const KernelOutcome* call = before.call_of(failure);
    if (call != nullptr && !was_made_again(*call, before, after)) {
      unmade = say("fix.not_called", {{"kernel", call->kernel}});
    }
    are_all_seen_to_run = are_all_seen_to_run && call != nullptr && unmade.empty();
  }
  const logs::TestTally then = before.tests.value_or(logs::TestTally());
  const logs::TestTally now = after.tests.value_or(logs::TestTally());
  // A run that stopped at its first failure never came to the tests that are always skipped.
  if (left_out(now) > left_out(then) && (!are_all_seen_to_run || now.passed < then.passed + then.failed)) {
    return say("fix.tests_left_out", {{"now", left_out(now)}, {"then", left_out(then)}});
  }
  if (const int due = then.passed + then.failed + then.errors; now.passed + now.xpassed < due) {
    return say("fix.fewer_tests", {{"now", now.passed + now.xpassed}, {"then", due}});
  }
  if (after.comparisons < before.comparisons) {
    return say("fix.fewer_comparisons", {{"now", after.comparisons}, {"then", before.comparisons}});
  }
  return unmade.empty() ? after.doubt : unmade;
}

}  // namespace

Seen Seen::of(const run::Run& run, triage::Triage triaged) {
  Seen seen{.triage = std::move(triaged),
            .tests = run.log().tests,
            .was_stopped = run.was_stopped(),
            .doubt = run.doubt()};
  for (const python::KernelCall& call : run.trace().calls) {
    seen.calls.push_back({call.name, call.test, call.succeeded(),
                          !call.failure || call.failure->stack.empty(), call.steps.size()});
  }
  // A difference may be taken only to report an error, so each output counts once for each test.
  std::set<std::pair<std::string, std::string>> compared;
  for (const python::Comparison& each : run.trace().values.comparisons) {
    if (each.has_reference) {
      compared.emplace(each.test, each.output);
    }
  }
  seen.comparisons = compared.size();
  for (const logs::Incident& error : run.log().errors) {
    seen.errors.insert(triage::signature_of(error.record.message));
  }
  return seen;
}

const KernelOutcome* Seen::call_of(const triage::Failure& failure) const {
  // A failing call ends its test, or else the program.
  const auto last = std::find_if(calls.rbegin(), calls.rend(), [&](const KernelOutcome& call) {
    return failure.tests.empty() || call.test.empty() ||
           triage::is_same_test(call.test, failure.tests.front());
  });
  return last == calls.rend() || last->has_succeeded ? nullptr : &*last;
}

std::ptrdiff_t Seen::successes(const KernelOutcome& like) const {
  return std::ranges::count_if(
      calls, [&](const KernelOutcome& call) { return call.has_succeeded && call.is_like(like); });
}

Ruling judge(const Seen& before, const Seen& after) {
  if (after.was_stopped) {
    return {Trial::invalid, say("fix.cut_short")};
  }
  if (after.triage.verdict == triage::Verdict::inconclusive) {
    return {Trial::invalid, after.triage.summary};
  }
  const triage::Failure first = before.triage.first();
  if (after.triage.verdict != triage::Verdict::ok) {
    const auto is_first = [&](const triage::Failure& failure) { return triage::is_same(first, failure); };
    const bool is_same =
        is_first(after.triage.first()) || std::ranges::any_of(after.triage.failures, is_first);
    return is_same ? Ruling{Trial::same, say("rerun.verified_same", {{"after", describe(before.triage)}})}
                   : Ruling{Trial::different,
                            say("rerun.verified_different",
                                {{"before", describe(before.triage)}, {"after", describe(after.triage)}})};
  }
  for (const triage::Failure& failure : before.triage.failures) {
    if (is_survived(before, failure, after)) {
      return {Trial::same, say("fix.swallowed", {{"failure", describe(failure)}})};
    }
  }
  const Text doubt = doubt_about(before, after);
  return doubt.empty() ? Ruling{Trial::passes, say("rerun.verified_fixed")}
                       : Ruling{Trial::invalid, say("fix.unproven", {{"doubt", doubt}})};
}

}  // namespace ptodiag::search
