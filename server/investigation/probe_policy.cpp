#include "investigation/probe_policy.hpp"

#include "investigation/failures.hpp"

#include <algorithm>

namespace ptodiag::investigation {
namespace {

using diagnosis::Manner;

bool is_silent(const diagnosis::Diagnosis& diagnosis) {
  return diagnosis.finding.root.text.empty();
}

bool has_hung(const diagnosis::Diagnosis& diagnosis) {
  return diagnosis.finding.manner == Manner::hang;
}

bool lacks_error(const Known& known) {
  return is_silent(known.diagnosis) || known.diagnosis.finding.manner != Manner::error;
}

bool is_in_another_pass(const Known& known, const diagnosis::Diagnosis& seen) {
  return !known.diagnosis.finding.pass.empty() && seen.finding.pass != known.diagnosis.finding.pass;
}

bool is_worth_trying(const Text& means, const Known& known, const cases::Manifest& manifest) {
  const cases::Attempt* subject = manifest.subject_attempt();
  const bool has_stack = subject != nullptr && !subject->stack.empty();
  const bool was_tried = std::ranges::any_of(manifest.attempts, [&](const cases::Attempt& attempt) {
    return attempt.number >= manifest.subject && attempt.means == means && !attempt.result.empty();
  });
  return known.has_failed() && !has_stack && !was_tried;
}

}  // namespace

bool lacks_switches(const Known& known, const cases::Manifest& manifest) {
  const bool lacks_dumps = !known.diagnosis.finding.pass.empty() && !known.has_dumps;
  return (lacks_dumps || (is_silent(known.diagnosis) && !has_hung(known.diagnosis))) &&
         is_worth_trying(say("rerun.means_switches"), known, manifest);
}

bool lacks_debugger(const Known& known, const cases::Manifest& manifest) {
  return (lacks_error(known) || !known.unfinished_pass.empty()) &&
         is_worth_trying(say("rerun.means_gdb"), known, manifest);
}

int debugger_seconds(const Known& known, const cases::Manifest& manifest) {
  // gdb reads symbols as libraries load, which must not be mistaken for the hang.
  constexpr int k_start_seconds = 60;
  // Twice what was measured: for a run that ends by itself, the limit is only a safeguard.
  constexpr int k_slowdown = 20;
  const cases::Attempt* subject = manifest.subject_attempt();
  const int seconds =
      subject != nullptr && subject->outcome ? static_cast<int>(subject->outcome->seconds) : 0;
  return k_start_seconds + (has_hung(known.diagnosis) ? seconds : k_slowdown * (seconds + 10));
}

Judgement judge_switches(const Known& known, const diagnosis::Diagnosis& seen,
                         const cases::Attempt& attempt) {
  const TextArgs facts = {{"failure", describe_failure(seen)}};
  if (is_same_failure(known.diagnosis, seen)) {
    return {say("rerun.switches_same", facts),
            !known.has_dumps && attempt.debug_settings.contains("debug.compile_debug_mode")};
  }
  // Some of PyPTO's checks reject legal graphs, so an error in another pass is a lead and no more.
  if (is_in_another_pass(known, seen)) {
    return {say("rerun.switches_elsewhere", facts)};
  }
  return {say("rerun.switches_new", facts), !is_silent(seen) && lacks_error(known)};
}

Judgement judge_evidence(const Known& known, const diagnosis::Diagnosis& seen, const cases::Attempt& attempt,
                         bool has_evidence) {
  if (is_in_another_pass(known, seen) || has_hung(seen) != has_hung(known.diagnosis)) {
    return {
        sentences({attempt.result, say("rerun.failed_elsewhere", {{"failure", describe_failure(seen)}})})};
  }
  return {attempt.result, has_evidence};
}

}  // namespace ptodiag::investigation
