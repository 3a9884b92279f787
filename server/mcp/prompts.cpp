#include "mcp/prompts.hpp"

#include "cases/trust.hpp"
#include "support/strings.hpp"
#include "tools/framework/arguments.hpp"
#include "tools/table.hpp"
#include "workflow/workflow.hpp"

namespace ptodiag::mcp {
namespace {

Result<std::vector<workflow::Workflow>> workflows_of(const tools::Workspace& workspace) {
  TRY_ASSIGN(const cases::Settings settings,
             cases::trusted_settings(workspace.store.home(), {workspace.folder}));
  return workflow::load_workflows(settings.workflows);
}

Text describe(const workflow::Step& step) {
  std::vector<std::string> arguments;
  for (const auto& [name, value] : step.arguments) {
    arguments.push_back(name + "=" + value);
  }
  std::vector<Text> gates;
  for (const workflow::Gate& gate : step.gates) {
    gates.push_back(gate.back_to.empty()
                        ? Text(gate.checkpoint)
                        : say("prompts.gate", {{"checkpoint", gate.checkpoint}, {"step", gate.back_to}}));
  }
  const TextArgs facts = {
      {"id", step.id}, {"title", step.title}, {"call", step.tool + "(" + join(arguments, ", ") + ")"}};
  return sentences({say("prompts.step", facts), step.is_optional ? say("prompts.optional") : Text(),
                    gates.empty() ? Text() : say("prompts.checkpoints", {{"list", list_of(gates)}})});
}

std::string write_prompt(const tools::Workspace& workspace, const workflow::Workflow& flow,
                         const Json& arguments) {
  const Json& input = member(arguments, "input");
  std::vector<Text> lines = {
      say("prompts.opening", {{"title", flow.title}}),
      input.is_string() && !input.get_ref<const std::string&>().empty()
          ? say("prompts.input", {{"input", input.get<std::string>()}})
          : say("prompts.no_input"),
      "",
      say("prompts.method"),
  };
  for (const workflow::Step& step : flow.steps) {
    const tools::Tool* tool = tools::find_tool(step.tool);
    if (!workspace.is_read_only || tool == nullptr || !tools::runs_or_edits(*tool, step.arguments)) {
      lines.push_back(describe(step));
    }
  }
  lines.insert(lines.end(), {"", say("prompts.closing", {{"returns", flow.max_returns}})});

  std::string prompt;
  for (const Text& line : lines) {
    prompt += line.in(tools::language_of(workspace, arguments)) + "\n";
  }
  return prompt;
}

}  // namespace

Result<Json> list_prompts(const tools::Workspace& workspace, const Request& /*request*/) {
  TRY_ASSIGN(const std::vector<workflow::Workflow> flows, workflows_of(workspace));
  const Json arguments = {
      {{"name", "input"}, {"description", say("prompts.about_input").in(workspace.language)}},
      {{"name", "lang"}, {"description", "en, zh"}}};
  Json prompts = Json::array();
  for (const workflow::Workflow& flow : flows) {
    prompts.push_back(
        {{"name", flow.name}, {"description", flow.title.in(workspace.language)}, {"arguments", arguments}});
  }
  return Json{{"prompts", std::move(prompts)}};
}

Result<Json> get_prompt(const tools::Workspace& workspace, const Request& request) {
  TRY_ASSIGN(const std::string name, request.string_param("name"));
  TRY_ASSIGN(const std::vector<workflow::Workflow> flows, workflows_of(workspace));
  std::vector<Text> known;
  for (const workflow::Workflow& flow : flows) {
    if (flow.name == name) {
      const Json content = {{"type", "text"},
                            {"text", write_prompt(workspace, flow, request.param("arguments"))}};
      return Json{{"messages", Json::array({{{"role", "user"}, {"content", content}}})}};
    }
    known.emplace_back(flow.name);
  }
  return bad_input(say("prompts.no_such_prompt", {{"name", shorten(name, 128)}, {"known", list_of(known)}}));
}

}  // namespace ptodiag::mcp
