#include "triage/values.hpp"

#include "support/strings.hpp"

#include <ranges>

namespace ptodiag::triage {
namespace {

using python::Comparison;

constexpr const char* k_output_fact = "wrong_output";
constexpr const char* k_miscompiled_fact = "miscompiled_kernel";

bool belongs_to(const std::string& test, const Failure& failure) {
  return failure.tests.empty() || test.empty() || is_same_test(test, failure.tests.front());
}

/// Whether the program itself gave up after its kernels had all come through.
bool follows_sound_calls(const run::Run& run, const Failure& failure) {
  auto calls = run.trace().calls | std::views::filter([&](const python::KernelCall& call) {
                 return belongs_to(call.test, failure);
               });
  return failure.mode == FailureMode::error && !calls.empty() &&
         std::ranges::all_of(calls, &python::KernelCall::succeeded);
}

void mark_as_precision(const knowledge::RuleBook& rules, Failure& failure) {
  const knowledge::RuleMatch match = rules.match("", "computed-on-cpu").value();
  failure.component = knowledge::Component::verify;
  failure.category = knowledge::Category::precision;
  failure.is_unplaced = false;
  failure.rule_id = match.rule->id;
  failure.method = match.method;
}

Failure measured_failure(const std::string& test, const Place& place, const Text& message) {
  Failure failure{.message = message.en,
                  .root = {.found_at = place, .message = message.en, .text = message.en}};
  failure.tests.assign(test.empty() ? 0 : 1, test);
  return failure;
}

/// A later verdict on the same output, or any comparison in place of none, overrules it.
bool stands(const Comparison& comparison, const std::vector<Comparison>& all) {
  return std::none_of(&comparison + 1, all.data() + all.size(), [&](const Comparison& later) {
    return later.has_reference && later.test == comparison.test && later.kernel == comparison.kernel &&
           (!comparison.has_reference || (later.output == comparison.output && later.at != comparison.at &&
                                          later.verdict == Comparison::Verdict::passed));
  });
}

/// Those that leave the exit status at 0.
std::vector<Failure> silent_failures(const python::Values& values) {
  std::vector<Failure> failures;
  std::vector<std::string> seen;
  const auto add = [&](Failure failure, const char* fact, const std::string& value) {
    if (std::ranges::count(seen, value) == 0) {
      seen.push_back(value);
      failure.facts[fact] = value;
      failures.push_back(std::move(failure));
    }
  };
  for (const Comparison& each : values.comparisons) {
    if (each.is_silent && each.verdict == Comparison::Verdict::failed && each.error &&
        stands(each, values.comparisons)) {
      add(measured_failure(each.test, each.at.place(),
                           say("values.is_wrong", {{"output", each.output}, {"kernel", each.kernel}})),
          k_output_fact, each.kernel + " " + each.output);
    }
  }
  for (const python::ComputedCall& call : values.calls) {
    if (!call.lasting_changes().empty()) {
      add(measured_failure(call.test, {}, say("values.compiler_changes", {{"kernel", call.kernel}})),
          k_miscompiled_fact, call.kernel);
    }
  }
  return failures;
}

/// Why a failure says nothing of the user's code. Empty if it does.
Text obstacle_behind(const run::Run& run, const Failure& failure) {
  for (const python::Obstacle& obstacle : run.trace().values.obstacles) {
    if (obstacle.call.empty() && !follows_sound_calls(run, failure)) {
      return say("values.verifier_gave_up", {{"kernel", obstacle.kernel}, {"reason", obstacle.reason}});
    }
    if (!obstacle.call.empty() && contains(failure.message, obstacle.call)) {
      return say("values.no_stand_in", {{"call", obstacle.call}});
    }
  }
  const bool is_in_verifier = std::ranges::any_of(failure.root.backtrace, [](const logs::Frame& frame) {
    return contains(frame.function, "Interpreter") || contains(frame.function, "FlowVerifier") ||
           contains(frame.library, "calculator");
  });
  return is_in_verifier ? say("values.verifier_crashed") : Text();
}

Text describe_success(const run::Run& run) {
  const python::Values& values = run.trace().values;
  const auto compared = std::ranges::count(values.comparisons, true, &Comparison::has_reference);
  const bool has_verified_passes = std::ranges::none_of(
      values.calls, [](const python::ComputedCall& call) { return call.passes.empty(); });
  return sentences({say(compared > 0 ? "values.checks_pass" : "values.nothing_compared",
                        {{"calls", values.calls.size()}, {"comparisons", compared}}),
                    say(has_verified_passes ? "values.passes_keep_them" : "values.passes_unverified")});
}

void become_inconclusive(Text why, const Text& how, Triage& triaged) {
  triaged = {.harmless = std::move(triaged.harmless),
             .summary = std::move(why),
             .missing = {{say("values.need_values"), how}}};
}

void weigh_computed_run(const run::Run& run, const knowledge::RuleBook& rules, Triage& triaged) {
  const python::Values& values = run.trace().values;
  Text obstacle;
  std::erase_if(triaged.failures, [&](const Failure& failure) {
    const Text own = failure.is_fallout ? obstacle : obstacle_behind(run, failure);
    obstacle = obstacle.empty() ? own : obstacle;
    return !own.empty();
  });
  for (Failure& failure : triaged.failures) {
    const Comparison* mismatch = mismatch_of(run, failure);
    const bool is_check =
        failure.root.exception == "AssertionError" ||
        (mismatch != nullptr && (failure.is_silent() || mismatch->verdict == Comparison::Verdict::failed));
    if (is_check && follows_sound_calls(run, failure)) {
      mark_as_precision(rules, failure);
      failure.raised_at =
          mismatch != nullptr && mismatch->has_reference ? mismatch->at.place() : failure.raised_at;
    }
  }
  if (triaged.verdict == Verdict::ok) {
    triaged.failures = silent_failures(values);
    for (Failure& failure : triaged.failures) {
      mark_as_precision(rules, failure);
    }
  }
  if (!triaged.failures.empty()) {
    triaged.verdict = Verdict::failed;
  } else if (!obstacle.empty()) {
    become_inconclusive(obstacle, say("values.use_device"), triaged);
  } else if (triaged.verdict == Verdict::ok && values.calls.empty()) {
    become_inconclusive(say("values.no_kernel"), say("values.call_a_kernel"), triaged);
  } else if (triaged.verdict == Verdict::ok) {
    triaged.summary = describe_success(run);
  }
}

}  // namespace

bool is_same_test(const std::string& node, const std::string& named) {
  return replace_all(node, "::", ".").ends_with(replace_all(named, "::", "."));
}

void weigh_values(const run::Run& run, const knowledge::RuleBook& rules, Triage& triaged) {
  if (run.trace().values.were_asked_for) {
    weigh_computed_run(run, rules, triaged);
    return;
  }
  for (Failure& failure : triaged.failures) {
    if (failure.root.exception == "AssertionError" && follows_sound_calls(run, failure)) {
      failure.method.analyser = knowledge::KernelAnalyser::values;
    }
  }
}

const Comparison* mismatch_of(const run::Run& run, const Failure& failure) {
  const std::string named = failure.fact(k_output_fact);
  const Comparison* found = nullptr;
  for (const Comparison& each : run.trace().values.comparisons) {
    if (!each.error || !belongs_to(each.test, failure) || failure.facts.contains(k_miscompiled_fact)) {
      continue;
    }
    if (each.verdict == Comparison::Verdict::failed && named == each.kernel + " " + each.output &&
        stands(each, run.trace().values.comparisons)) {
      return &each;
    }
    // The last one ended the program, unless that merely took a difference on its way to report another.
    const auto is_firm = [](const Comparison* one) {
      return one != nullptr && one->has_reference && one->verdict == Comparison::Verdict::failed;
    };
    found = is_firm(&each) || !is_firm(found) ? &each : found;
  }
  return found;
}

const python::ComputedCall* miscompiled_call_of(const run::Run& run, const Failure& failure) {
  const std::vector<python::ComputedCall>& calls = run.trace().values.calls;
  const auto found = std::ranges::find_if(calls, [&](const python::ComputedCall& call) {
    return call.kernel == failure.fact(k_miscompiled_fact) && !call.lasting_changes().empty();
  });
  return found == calls.end() ? nullptr : &*found;
}

}  // namespace ptodiag::triage
