#include "analyse/analysers.hpp"

namespace ptodiag::analyse {
namespace {

/// PyPTO logs an assertion's message and a signal's backtrace on the lines after the header, which grep
/// drops.
bool has_lost_its_rest(const logs::Record& root) {
  return root.logger == "PYPTO" && root.backtrace.empty() &&
         (root.message.empty() || root.message.ends_with(" !!!")) && root.site.empty();
}

}  // namespace

Claims find_gaps(const Inquiry& inquiry) {
  const Finding& finding = inquiry.so_far;
  const Run& run = inquiry.run;
  const bool is_recorded = run.command().empty();
  Claim claim;
  if (has_lost_its_rest(finding.root)) {
    claim.would_settle.push_back({say("diagnosis.need_rest"), say("diagnosis.get_rest")});
  } else if (finding.mode != FailureMode::error && run.stack().empty() && finding.root.backtrace.empty()) {
    claim.would_settle.push_back({say("diagnosis.need_stack"),
                                  say(is_recorded ? "diagnosis.run_then_probe" : "diagnosis.run_probe"),
                                  Followup::probe});
  }
  if (finding.component == knowledge::Component::pass && is_recorded && run.files().logs.empty() &&
      !run.log().last_pass) {
    claim.would_settle.push_back({say("diagnosis.need_logs"), say("culprit.get_dumps"), Followup::rerun});
  }
  return {claim};
}

}  // namespace ptodiag::analyse
