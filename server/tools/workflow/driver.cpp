#include "tools/workflow/driver.hpp"

#include "cases/investigation.hpp"
#include "support/identifiers.hpp"
#include "tools/framework/arguments.hpp"
#include "workflow/advance.hpp"

#include <algorithm>

namespace ptodiag::tools {
namespace {

Result<> check_step(const Call& call, const workflow::Step& step) {
  const Tool* tool = find_tool(call.table(), step.tool);
  if (tool == nullptr || tool->name == "diagnose") {
    return bad_input(say("workflow.unknown_tool", {{"place", step.defined_at.str()}, {"tool", step.tool}}));
  }
  Tool lenient = *tool;  // The case and the command come from the call.
  std::ranges::for_each(lenient.parameters,
                        [](Parameter& parameter) { parameter.traits.is_required = false; });
  if (const auto checked = check_arguments(lenient, arguments_of(call, step)); !checked) {
    return bad_input(sentences({step.defined_at.str() + ":", checked.error().message}));
  }
  return {};
}

}  // namespace

Json arguments_of(const Call& call, const workflow::Step& step) {
  Json arguments = Json::object();
  for (const auto& [name, text] : step.arguments) {
    arguments[name] = typed_value(*find_tool(call.table(), step.tool), name, text);
  }
  return arguments;
}

Result<std::vector<workflow::Workflow>> checked_workflows(const Call& call) {
  TRY_ASSIGN(std::vector<workflow::Workflow> workflows, workflow::load_workflows(call.settings().workflows));
  for (const workflow::Workflow& workflow : workflows) {
    for (const workflow::Step& step : workflow.steps) {
      TRY(check_step(call, step));
    }
  }
  return workflows;
}

Result<cases::StepRecord> take_step(Call& call, const workflow::Workflow& workflow,
                                    cases::Progress& progress) {
  const auto run = [&](const workflow::Step& step) -> Result<workflow::StepResult> {
    TRY(call.context().check());
    const Json arguments = arguments_of(call, step);
    if (runs_or_edits(*find_tool(call.table(), step.tool), arguments)) {
      return workflow::StepResult();
    }
    TRY_ASSIGN(Reply reply, call.delegate(step.tool, arguments));
    return workflow::StepResult{std::move(reply.checkpoints), stable_hash(dump_json(reply.data))};
  };
  TRY_ASSIGN(cases::StepRecord record, workflow::advance(workflow, progress, run));
  TRY_ASSIGN(const Investigation* investigation, call.investigation());
  TRY(cases::store_progress(investigation->subject(), progress));
  return record;
}

}  // namespace ptodiag::tools
