#include "cases/status.hpp"

#include "cases/running.hpp"
#include "cases/secrets.hpp"
#include "cases/stored_diagnosis.hpp"
#include "support/strings.hpp"

namespace ptodiag::cases {
namespace {

constexpr std::size_t k_max_summary_bytes = 400;

/// Whether the newest run is still going or was cut short. Nothing when it came to its own end.
std::optional<CaseState> unfinished_state(const Case& subject, const Manifest& manifest) {
  if (manifest.attempts.empty()) {
    return std::nullopt;
  }
  const Attempt& attempt = manifest.attempts.back();
  if (attempt.outcome) {
    const bool was_stopped = attempt.outcome->ending == process::Ending::interrupted;
    return was_stopped ? std::optional(CaseState::interrupted) : std::nullopt;
  }
  if (is_running(subject.attempt_folder(attempt.number))) {
    return CaseState::running;
  }
  // The owner may have finished since the manifest was read.
  const Manifest now = subject.manifest().value_or(manifest);
  const bool has_moved_on = now.attempts.size() != manifest.attempts.size() || now.attempts.back().outcome;
  return has_moved_on ? unfinished_state(subject, now) : CaseState::interrupted;
}

}  // namespace

bool is_fixed(const Manifest& manifest) {
  const Attempt* const last = manifest.attempts.empty() ? nullptr : &manifest.attempts.back();
  return last != nullptr && (last->purpose == Purpose::verify || last->is_applied) && last->has_passed();
}

CaseStatus status_of(const Case& subject, Language language) {
  const Result<Manifest> manifest = subject.manifest();
  if (!manifest) {
    return {.state = CaseState::unreadable,
            .summary = shorten(manifest.error().message.in(language), k_max_summary_bytes)};
  }
  CaseStatus status;
  Text summary = manifest->command.empty() ? manifest->input : manifest->command.str();
  if (const auto stored = load_diagnosis(subject);
      stored && stored->subject.value_or(manifest->subject) == manifest->subject) {
    status = {CaseState::diagnosed, stored->diagnosis.verdict};
    summary = stored->diagnosis.summary;
  }
  if (is_fixed(*manifest)) {
    status.state = CaseState::fixed;
  }
  if (subject.is_building()) {
    status.state = CaseState::running;
    summary = sentences({say("jobs.case_building"), summary});
  } else if (const std::optional<CaseState> state = unfinished_state(subject, *manifest)) {
    const Attempt& attempt = manifest->attempts.back();
    const TextArgs run = {
        {"number", attempt.number}, {"purpose", name_of(attempt.purpose)}, {"started", attempt.started}};
    status.state = *state;
    summary = sentences(
        {*state == CaseState::running ? say("jobs.case_running", run) : say("jobs.case_interrupted", run),
         summary});
  }
  status.summary = shorten(redactor_for(*manifest)(summary.in(language)), k_max_summary_bytes);
  return status;
}

}  // namespace ptodiag::cases
