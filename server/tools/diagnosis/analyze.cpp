#include "cases/investigation.hpp"
#include "tools/definitions.hpp"
#include "tools/diagnosis/views.hpp"

namespace ptodiag::tools {
namespace {

Result<Reply> analyze(Call& call) {
  TRY_ASSIGN(Investigation* const investigation, call.investigation());
  TRY(investigation->run());
  TRY_ASSIGN(const checkout::Checkout* checkout, call.checkout());
  TRY_ASSIGN(const analyse::Diagnosis* analysis, investigation->analyze(checkout));

  Reply reply = present(call, investigation->manifest(), *analysis);
  reply.next.insert(reply.next.begin(), {"report", {{"case", investigation->subject().id()}}});
  const bool is_explained =
      analysis->verdict == triage::Verdict::ok || analysis->finding().fault != knowledge::Fault::unknown;
  reply.checkpoints = {{"cause-found", is_explained, say("tools.no_cause")}};
  return reply;
}

}  // namespace

Tool analyze_tool() {
  return {.name = "analyze",
          .description = "Trace a case's root-cause chain, culprit pass, user lines and fixes.",
          .parameters = {arg::k_case, arg::k_source, arg::k_exit_code, arg::k_baseline},
          .fields = diagnosis_fields(),
          .handler = analyze};
}

}  // namespace ptodiag::tools
