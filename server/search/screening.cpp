#include "search/screening.hpp"

#include "analyse/values/symptom.hpp"
#include "search/off_limits.hpp"

namespace ptodiag::search {
namespace {

using python::Screened;

/// Almost any edit that shrinks an output brings it somewhat closer to a reference that it has nothing in
/// common with.
constexpr double k_least_gain = 0.3;
constexpr std::size_t k_max_leads = 6;
/// A fork takes a twentieth of a second at the least, on each core.
constexpr std::size_t k_most_per_second = 40;

double gain_of(const Screened& result, const Screened& control) {
  if (result.outcome != Screened::Outcome::fails || result.checks_passed < control.checks_passed) {
    return result.outcome == Screened::Outcome::passes ? 1 : 0;
  }
  if (result.checks_passed > control.checks_passed) {
    return 1;
  }
  return result.distance && control.distance > 0 ? 1 - *result.distance / *control.distance : 0;
}

}  // namespace

Result<run::Screening> screen_variations(const python::Comparison& mismatch, run::Experiment trial,
                                         int seconds, run::Runner& runner, const Context& context) {
  trial.is_trial = true;
  trial.screen = {.test = mismatch.test, .seconds = seconds};
  run::Screening screening{.listed = static_cast<int>(mismatch.variations.size())};
  std::vector<run::Lead> leads;
  OffLimits off_limits;
  for (const python::Variation* variation : analyse::ranked_variations(mismatch)) {
    run::Lead lead{.kind = variation->kind};
    for (const auto& [place, before, after] : variation->edits) {
      lead.edits.push_back({place, before, after});
    }
    std::error_code error;
    const fs::path file = fs::canonical(lead.edits.front().place.file, error);
    if (const auto patch = trial.overlay.with(lead.edits); patch && !error && off_limits(*patch).empty()) {
      trial.screen.variations.emplace_back(file, patch->contents()[file]);
      leads.push_back(std::move(lead));
    }
    if (leads.size() == k_most_per_second * static_cast<std::size_t>(seconds)) {
      break;
    }
  }
  if (leads.empty() || !mismatch.has_reference) {
    return screening;
  }

  context.report(say("values.screening", {{"count", leads.size()}}));
  TRY_ASSIGN(const run::Run made, runner.run(trial, context));
  const std::vector<Screened> results = Screened::read(made.files().root / run::k_screen_folder);
  for (const Screened& result : results) {
    if (result.index >= 0 && std::cmp_less(result.index, leads.size())) {
      run::Lead& lead = leads[static_cast<std::size_t>(result.index)];
      lead.passes = result.outcome == Screened::Outcome::passes;
      lead.gain = gain_of(result, results.front());
      ++screening.tried;
    }
  }
  std::erase_if(leads, [](const run::Lead& lead) { return lead.gain < k_least_gain; });
  std::ranges::stable_sort(leads, std::greater(),
                           [](const run::Lead& lead) { return std::pair(lead.passes, lead.gain); });
  leads.resize(std::min(leads.size(), k_max_leads));
  screening.leads = std::move(leads);
  return screening;
}

}  // namespace ptodiag::search
