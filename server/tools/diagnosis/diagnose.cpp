#include "cases/investigation.hpp"
#include "knowledge/rules.hpp"
#include "support/secrets.hpp"
#include "tools/definitions.hpp"
#include "tools/diagnosis/views.hpp"
#include "tools/workflow/driver.hpp"
#include "workflow/advance.hpp"

#include <thread>

namespace ptodiag::tools {
namespace {

/// Runs the workflow that fits the failure from start to end, and returns its name.
Result<std::string> run_workflow(Call& call, Investigation& investigation,
                                 const std::vector<workflow::Workflow>& workflows) {
  TRY_ASSIGN(const triage::Triage triaged, investigation.triage(nullptr));
  const workflow::Workflow& chosen = workflow::choose(workflows, triaged.first());
  for (cases::Progress progress = workflow::start(chosen); !progress.next_step.empty();) {
    TRY(take_step(call, chosen, progress));
  }
  return chosen.name;
}

Result<Reply> diagnose(Call& call) {
  // Compiling patterns is a fifth of an ordinary diagnosis, so another core starts on those that come late.
  const std::jthread preparing([] {
    knowledge::RuleBook::prepare();
    std::ignore = Redactor()("token=x");
  });
  TRY_ASSIGN(Investigation* const investigation, call.investigation());
  TRY(investigation->run());
  TRY_ASSIGN(const auto workflows, checked_workflows(call));
  std::string taken;
  if (investigation->run_on_disk()) {
    TRY_ASSIGN(taken, run_workflow(call, *investigation, workflows));
  } else {
    TRY(call.delegate("report"));  // The files are gone, and the stored analysis stands.
  }
  TRY_ASSIGN(const checkout::Checkout* checkout, call.checkout());
  TRY_ASSIGN(const analyse::Diagnosis* analysis, investigation->recall(checkout));
  TRY_ASSIGN(const run::Run* run, investigation->run());

  Reply reply = present(call, investigation->manifest(), *analysis);
  add_notes(call, input_notes(*investigation), reply);
  add_notes(call, workflow::warnings_of(workflows), reply);
  if (const logs::RunFiles& files = run->files(); !files.older_runs.empty()) {
    const std::string chosen = files.pids.empty() ? files.consoles.front().filename().string()
                                                  : "pid " + std::to_string(files.pids.front());
    add_notes(
        call,
        {say("tools.one_of_runs",
             {{"run", chosen}, {"count", files.older_runs.size()}, {"other", files.older_runs.back()}})},
        reply);
  }
  const fs::path report = investigation->subject().folder() / cases::k_markdown_report;
  reply.data.update({{"workflow", string_or_null(taken)},
                     {"report", string_or_null(is_file(report) ? report.string() : "")}});
  return reply;
}

}  // namespace

Tool diagnose_tool() {
  std::vector<Field> fields = diagnosis_fields();
  fields.push_back({"report", "string?"});
  return {
      .name = "diagnose",
      .description =
          "Start here. Find why a recorded PyPTO run failed: root error, culprit pass, user line, fixes, and "
          "a report. Give one of path, text, case. Runs nothing; to run a command use reproduce.",
      .parameters = {arg::k_path, arg::k_text, arg::k_case, arg::k_source, arg::k_exit_code, arg::k_baseline},
      .fields = std::move(fields),
      .handler = diagnose};
}

}  // namespace ptodiag::tools
