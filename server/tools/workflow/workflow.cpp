#include "cases/investigation.hpp"
#include "support/strings.hpp"
#include "tools/definitions.hpp"
#include "tools/diagnosis/views.hpp"
#include "tools/table.hpp"
#include "tools/workflow/driver.hpp"
#include "workflow/advance.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ptodiag::tools {

namespace arg {
enum class WorkflowAction { list, show, run, step };
constexpr auto enum_names(WorkflowAction) {
  return names("list", "show", "run", "step");
}

constexpr Argument<WorkflowAction> k_workflow_action{"action", {.is_required = true}};
constexpr Argument<std::string> k_name{"name"};
}  // namespace arg

namespace {

using workflow::Workflow;
using Workflows = std::vector<Workflow>;

Result<const Workflow*> named(const Workflows& workflows, const std::string& name) {
  const auto found = std::ranges::find(workflows, name, &Workflow::name);
  if (found != workflows.end()) {
    return &*found;
  }
  std::vector<std::string> known(workflows.size());
  std::ranges::transform(workflows, known.begin(), &Workflow::name);
  return bad_input(say(name.empty() ? "workflow.needs_name" : "workflow.unknown_workflow",
                       {{"name", name}, {"known", join(known, ", ")}}));
}

Reply list(const Call& call, const Workflows& workflows) {
  Reply reply;
  for (const Workflow& workflow : workflows) {
    reply.data["workflows"].push_back({{"name", workflow.name}, {"title", call.show(workflow.title)}});
    reply.text += fmt::format("{:<18} {}\n", workflow.name, call.show(workflow.title));
  }
  return reply;
}

Reply show(const Call& call, const Workflow& workflow) {
  Reply reply{.data = {{"name", workflow.name}},
              .text = fmt::format("{}: {}\n", workflow.name, call.show(workflow.title))};
  for (const workflow::Step& step : workflow.steps) {
    Json& shown = reply.data["steps"].emplace_back(
        Json{{"id", step.id}, {"tool", step.tool}, {"title", call.show(step.title)}});
    std::vector<Text> gates;
    for (const workflow::Gate& gate : step.gates) {
      shown["checkpoints"].push_back({{"name", gate.checkpoint}, {"back_to", string_or_null(gate.back_to)}});
      gates.push_back(gate.back_to.empty() ? gate.checkpoint
                                           : say("workflow.goes_back_to",
                                                 {{"name", gate.checkpoint}, {"step", gate.back_to}}));
    }
    reply.text += fmt::format("  {}. {} ({}): {}\n", reply.data["steps"].size(), step.id, step.tool,
                              call.show(step.title));
    reply.text +=
        gates.empty() ? "" : call.show(say("workflow.checkpoints", {{"list", list_of(gates)}})) + "\n";
  }
  return reply;
}

/// With a command, the workflow's `reproduce` step makes the case.
Result<> reproduce(Call& call, const Workflow& workflow, Reply& reply) {
  const auto step = std::ranges::find(workflow.steps, "reproduce", &workflow::Step::tool);
  Json arguments = step == workflow.steps.end() ? Json::object() : arguments_of(call, *step);
  for (const Parameter& parameter : command_parameters()) {
    arguments[parameter.name] = call.arguments().value(parameter.name, Json());
  }
  TRY_ASSIGN(const Reply ran, call.delegate("reproduce", arguments));
  TRY_ASSIGN(const cases::Case subject, call.workspace().store.open(ran.data.value("case", "")));
  TRY(call.investigate(subject));
  reply.text = std::string(trim_end(ran.text)) + "\n";
  if (call.has(arg::k_path) || call.has(arg::k_text) || call.has(arg::k_case)) {
    add_notes(call, {say("workflow.input_not_read")}, reply);
  }
  return {};
}

void describe_step(const Call& call, const workflow::Step& step, const cases::StepRecord& record,
                   Reply& reply) {
  Json& shown = reply.data["steps"].emplace_back(Json{{"id", step.id}, {"checks", Json::object()}});
  reply.text += call.show(say("workflow.step_done", {{"step", step.id}, {"title", step.title}})) + "\n";
  for (const cases::Checkpoint& check : record.checkpoints) {
    shown["checks"][check.name] = check.is_passed ? "passed" : call.show(check.missing);
    const TextArgs args = {{"name", check.name}, {"missing", check.missing}};
    reply.text += call.show(say(check.is_passed ? "workflow.passed" : "workflow.not_passed", args)) + "\n";
  }
}

/// Naming a workflow starts it; a case alone goes on where it stopped.
Result<Reply> run(Call& call, const Workflows& workflows, bool is_one_step) {
  Reply reply;
  std::string name = call.get(arg::k_name);
  const bool has_command = call.has(arg::k_command) || call.has(arg::k_shell);
  if (has_command) {
    TRY_ASSIGN(const Workflow* starting, named(workflows, name));
    TRY(reproduce(call, *starting, reply));
  } else if (const auto resumed = call.workspace().store.open(name)) {  // "workflow step last"
    TRY(call.investigate(*resumed));
    name.clear();
  }
  TRY_ASSIGN(const Investigation* investigation, call.investigation());
  const cases::Case subject = investigation->subject();
  TRY_ASSIGN(cases::Progress progress, cases::load_progress(subject));
  TRY_ASSIGN(const Workflow* workflow, named(workflows, name.empty() ? progress.workflow : name));
  if (!name.empty() && (progress.workflow != workflow->name || progress.next_step.empty())) {
    progress = workflow::start(*workflow);
  }
  // A recorded run needs no reproducing.
  if (!has_command && progress.steps.empty() && workflow->steps.front().tool == "reproduce") {
    TRY(take_step(call, *workflow, progress));
  }
  for (bool goes_on = true; goes_on && !progress.next_step.empty(); goes_on = !is_one_step) {
    const std::size_t returns = progress.returns.size();
    TRY_ASSIGN(const cases::StepRecord record, take_step(call, *workflow, progress));
    describe_step(call, *workflow->step(record.step), record, reply);
    if (progress.returns.size() > returns) {
      reply.text += call.show(say("workflow.going_back", {{"step", progress.next_step}})) + "\n";
    }
  }
  reply.data.update({{"case", subject.id()},
                     {"workflow", workflow->name},
                     {"next_step", string_or_null(progress.next_step)}});
  const workflow::Step* next = workflow->step(progress.next_step);
  reply.text += call.show(
      next != nullptr ? say("workflow.next", {{"case", subject.id()}, {"title", next->title}})
                      : say("workflow.finished", {{"case", subject.id()}, {"workflow", workflow->name}}));
  if (next == nullptr && is_file(subject.folder() / cases::k_markdown_report)) {
    reply.data["report"] = (subject.folder() / cases::k_markdown_report).string();
  }
  return reply;
}

Result<Reply> act(Call& call, const Workflows& workflows) {
  const arg::WorkflowAction action = *call.get(arg::k_workflow_action);
  if (action == arg::WorkflowAction::list) {
    return list(call, workflows);
  }
  if (action == arg::WorkflowAction::show) {
    TRY_ASSIGN(const Workflow* workflow, named(workflows, call.get(arg::k_name)));
    return show(call, *workflow);
  }
  return run(call, workflows, action == arg::WorkflowAction::step);
}

Result<Reply> drive(Call& call) {
  TRY_ASSIGN(const Workflows workflows, checked_workflows(call));
  TRY_ASSIGN(Reply reply, act(call, workflows));
  add_notes(call, workflow::warnings_of(workflows), reply);
  return reply;
}

}  // namespace

Tool workflow_tool() {
  std::vector<Parameter> parameters = command_parameters();
  parameters.insert(parameters.begin(), {arg::k_workflow_action, arg::k_name, arg::k_path, arg::k_text,
                                         arg::k_case, arg::k_source, arg::k_exit_code});
  return {.name = "workflow", .parameters = std::move(parameters), .effect = Effect::runs, .handler = drive};
}

}  // namespace ptodiag::tools
