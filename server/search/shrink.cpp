#include "search/shrink.hpp"

#include "support/strings.hpp"
#include "triage/identity.hpp"
#include "triage/values.hpp"

namespace ptodiag::search {

std::size_t Reproducer::lines() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(split_lines(script), [](auto line) { return !trim(line).empty(); }));
}

Result<std::vector<Reproducer>> captured_from(const run::Run& run, const triage::Failure& failure) {
  const bool is_about_values = failure.category == knowledge::Category::precision;
  const python::Comparison* mismatch = is_about_values ? triage::mismatch_of(run, failure) : nullptr;
  const python::ComputedCall* miscompiled = triage::miscompiled_call_of(run, failure);
  const std::string kernel = mismatch != nullptr      ? mismatch->kernel
                             : miscompiled != nullptr ? miscompiled->kernel
                                                      : "";
  const std::vector<python::KernelCall>& calls = run.trace().calls;
  const auto call = std::find_if(calls.rbegin(), calls.rend(), [&](const python::KernelCall& each) {
    return (failure.tests.empty() || each.test.empty() ||
            triage::is_same_test(each.test, failure.tests.front())) &&
           (kernel.empty() ? is_about_values || !each.succeeded() : each.name == kernel);
  });
  if (call == calls.rend()) {
    return failed(say("shrink.no_call"));
  }
  const python::Captured& capture = call->capture;
  if (capture.script.empty()) {
    return failed(say("shrink.cannot_capture", {{"kernel", call->name}, {"what", capture.obstacle}}));
  }
  std::vector<Reproducer> starts;
  if (mismatch == nullptr || !mismatch->has_reference) {
    starts.push_back(
        {.script = capture.script, .keeps_kernel = mismatch != nullptr, .ops = call->steps.size()});
  }
  if (const auto tensors = read_file(capture.data)) {
    starts.push_back(
        {capture.with_data, {{"tensors.pt", *tensors}}, mismatch != nullptr, call->steps.size()});
    if (mismatch != nullptr && !mismatch->check.script.empty()) {
      starts.back().script += mismatch->check.script;
      TRY_ASSIGN(starts.back().data["expected.pt"], read_file(mismatch->check.data));
    }
  }
  return starts;
}

Result<std::optional<Reproducer>> shrink(const triage::Failure& failure,
                                         const std::vector<Reproducer>& starts, const ShrinkMeans& means) {
  for (const Reproducer& start : starts) {
    TRY_ASSIGN(const std::vector<std::string> scripts, means.cut_down(start));
    std::optional<Reproducer> best;
    // The last is nearly always the same. If it has drifted, bisection finds where.
    for (std::size_t good = 0, bad = scripts.size(), next = bad - 1; good < bad;
         next = best ? (good + bad) / 2 : 0) {
      Reproducer candidate = start;
      candidate.script = scripts[next];
      TRY_ASSIGN(const Seen seen, means.run_cold(candidate));
      if (!seen.triage.failures.empty() && triage::is_same_kind(failure, seen.triage.first())) {
        candidate.ops = seen.calls.empty() ? 0 : seen.calls.back().steps;
        best = std::move(candidate);
        good = next + 1;
      } else {
        bad = next;
      }
    }
    if (best) {
      return best;
    }
  }
  return std::nullopt;
}

}  // namespace ptodiag::search
