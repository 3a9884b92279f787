#include "search/probe_policy.hpp"

#include "triage/identity.hpp"

#include <algorithm>

namespace ptodiag::search {
namespace {

using knowledge::FailureMode;

bool has_hung(const triage::Failure& failure) {
  return failure.mode == FailureMode::hang;
}

bool lacks_error(const Symptoms& symptoms) {
  return symptoms.failure.is_silent() || symptoms.failure.mode != FailureMode::error;
}

bool is_in_another_pass(const Symptoms& symptoms, const triage::Failure& seen) {
  return !symptoms.failure.pass.empty() && seen.pass != symptoms.failure.pass;
}

bool is_worth_trying(run::Probe probe, const Symptoms& symptoms, const cases::Manifest& manifest) {
  const cases::Attempt* subject = manifest.subject_attempt();
  const bool has_stack = subject != nullptr && !subject->stack.empty();
  const bool was_tried = std::ranges::any_of(manifest.attempts, [&](const cases::Attempt& attempt) {
    return attempt.number >= manifest.subject && attempt.probe == probe && !attempt.result.empty();
  });
  return symptoms.has_failed && !has_stack && !was_tried;
}

}  // namespace

bool lacks_switches(const Symptoms& symptoms, const cases::Manifest& manifest) {
  const bool lacks_dumps = !symptoms.failure.pass.empty() && !symptoms.has_dumps;
  return (lacks_dumps || (symptoms.failure.is_silent() && !has_hung(symptoms.failure))) &&
         is_worth_trying(run::Probe::switches, symptoms, manifest);
}

bool lacks_debugger(const Symptoms& symptoms, const cases::Manifest& manifest) {
  return (lacks_error(symptoms) || !symptoms.unfinished_pass.empty()) &&
         is_worth_trying(run::Probe::gdb, symptoms, manifest);
}

int debugger_seconds(const Symptoms& symptoms, const cases::Manifest& manifest) {
  // gdb reads symbols as libraries load, which must not be mistaken for the hang.
  constexpr int k_start_seconds = 60;
  // Twice what was measured: for a run that ends by itself, the limit is only a safeguard.
  constexpr int k_slowdown = 20;
  const cases::Attempt* subject = manifest.subject_attempt();
  const int seconds =
      subject != nullptr && subject->outcome ? static_cast<int>(subject->outcome->seconds) : 0;
  return k_start_seconds + (has_hung(symptoms.failure) ? seconds : k_slowdown * (seconds + 10));
}

Judgement judge_switches(const Symptoms& symptoms, const triage::Failure& seen,
                         const cases::Attempt& attempt) {
  const TextArgs facts = {{"failure", triage::describe(seen)}};
  if (triage::is_same(symptoms.failure, seen)) {
    return {say("rerun.switches_same", facts),
            !symptoms.has_dumps && attempt.debug_settings.contains("debug.compile_debug_mode")};
  }
  // Some of PyPTO's checks reject legal graphs, so an error in another pass is a lead and no more.
  if (is_in_another_pass(symptoms, seen)) {
    return {say("rerun.switches_elsewhere", facts)};
  }
  return {say("rerun.switches_new", facts), !seen.is_silent() && lacks_error(symptoms)};
}

Judgement judge_evidence(const Symptoms& symptoms, const triage::Failure& seen, const cases::Attempt& attempt,
                         bool has_evidence) {
  if (is_in_another_pass(symptoms, seen) || has_hung(seen) != has_hung(symptoms.failure)) {
    return {
        sentences({attempt.result, say("rerun.failed_elsewhere", {{"failure", triage::describe(seen)}})})};
  }
  return {attempt.result, has_evidence};
}

}  // namespace ptodiag::search
