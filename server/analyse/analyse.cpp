#include "analyse/analyse.hpp"

#include "analyse/analysers.hpp"
#include "analyse/decide.hpp"
#include "analyse/slow_compile.hpp"
#include "analyse/values/final_leaves.hpp"
#include "analyse/values/task_races.hpp"

#include <algorithm>
#include <array>

namespace ptodiag::analyse {
namespace {

/// Each may build on the ops, lines and facts of those before it. The order does not decide who is believed.
constexpr std::array<Analyser, 10> k_analysers{
    read_message,    find_gaps,          trace_kernel,     trace_culprit, compare_baseline,
    trace_user_code, trace_slow_compile, find_workarounds, trace_source,  weigh_probes};

/// Each failure may need a walk through its own dumps, so those past this many get only their rule's account.
constexpr std::size_t k_max_analysed = 12;

bool is_rerun(const Missing& gap) {
  return gap.followup == Followup::rerun || gap.followup == Followup::profile;
}

/// One rerun brings the logs, the dumps and the kernels, so it is asked for once. After a rerun, only a probe
/// can bring more.
std::vector<Missing> with_one_rerun(const std::vector<Missing>& gaps, const Run& run) {
  std::vector<Missing> merged;
  for (const Missing& gap : gaps) {
    const auto rerun = std::ranges::find_if(merged, is_rerun);
    if (!is_rerun(gap) || rerun == merged.end()) {
      merged.push_back(gap);
    } else {
      rerun->what = list_of({rerun->what, gap.what});
    }
  }
  for (Missing& gap : merged) {
    if (gap.followup == Followup::rerun && !run.command().empty()) {
      gap = {gap.what, say("diagnosis.run_probe"), Followup::probe};
    }
  }
  return merged;
}

}  // namespace

Result<Diagnosis> analyse(const Run& run, const triage::Triage& triaged, const knowledge::RuleBook& rules,
                          const checkout::Checkout* checkout, const Context& context) {
  Diagnosis diagnosis{triaged.verdict, triaged.summary, triaged.missing, {}, triaged.harmless};
  for (const Failure& failure : triaged.failures) {
    const bool is_worth_tracing = !failure.is_fallout && diagnosis.findings.size() < k_max_analysed;
    Claims claims;
    Finding finding{failure};
    for (const Analyser analyser : std::span(k_analysers).first(is_worth_tracing ? k_analysers.size() : 1)) {
      std::ranges::move(analyser({finding, run, rules.find(failure.rule_id), checkout, context,
                                  diagnosis.findings.empty()}),
                        std::back_inserter(claims));
      TRY(context.check());
      finding = decide(failure, claims);
    }
    finding.missing = with_one_rerun(finding.missing, run);
    diagnosis.findings.push_back(std::move(finding));
  }
  if (!diagnosis.findings.empty()) {
    diagnosis.summary = diagnosis.finding().summary;
    diagnosis.missing = diagnosis.finding().missing;
  } else if (const auto size = explain_size(run, context)) {
    diagnosis.summary = sentences({diagnosis.summary, size->adds.summary, size->fixes.front().text});
  }
  if (diagnosis.verdict == Verdict::ok && run.trace().values.were_asked_for) {
    diagnosis.summary =
        sentences({diagnosis.summary, check_final_leaves(run), check_task_races(run, context)});
  }
  return diagnosis;
}

}  // namespace ptodiag::analyse
