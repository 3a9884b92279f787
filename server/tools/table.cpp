#include "tools/table.hpp"

#include "edits/journal.hpp"
#include "jobs/store.hpp"
#include "support/encoding.hpp"
#include "support/strings.hpp"
#include "tools/definitions.hpp"
#include "tools/framework/arguments.hpp"
#include "tools/framework/finish.hpp"
#include "tools/framework/surroundings.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace ptodiag::tools {
namespace {

/// The tool without what makes it run or edit.
Tool disarmed(Tool tool) {
  tool.effect = Effect::reads;
  for (const std::string& action : std::exchange(tool.running_actions, {})) {
    std::erase(std::ranges::find(tool.parameters, "action", &Parameter::name)->choices, action);
  }
  return tool;
}

/// Undoes what killed calls left behind, and returns what they and cancelled ones could not tell the user.
std::vector<Text> settle_earlier_calls(const fs::path& home) {
  std::vector<Text> warnings = edits::restore_abandoned(home);
  std::ranges::move(jobs::Store(home).take_warnings(), std::back_inserter(warnings));
  return warnings;
}

Result<Reply> catching(const Tool& tool, const std::function<Result<Reply>()>& work) {
  try {
    return work();
  } catch (const std::exception& error) {
    return failed(say("tools.internal_error", {{"tool", tool.name}, {"reason", error.what()}}));
  }
}

Result<Reply> run(const Workspace& served, const Tool& tool, const Json& arguments, Context& context,
                  Redactor& redact) {
  TRY_ASSIGN(Json checked, check_arguments(tool, arguments));
  const Workspace workspace = workspace_for(served, checked);
  if (workspace.is_read_only && runs_or_edits(tool, checked)) {
    return bad_input(say("tools.read_only", {{"tool", tool.name}}));
  }
  if (is_about_a_case(tool) && !checked.contains("case")) {
    return bad_input(say("tools.needs_case", {{"tool", tool.name}}));
  }
  TRY_ASSIGN(cases::Settings settings, settings_for(workspace, checked));
  std::vector<Text> warnings = settings.warnings;
  if (!workspace.is_read_only) {
    std::ranges::move(settle_earlier_calls(workspace.store.home()), std::back_inserter(warnings));
  }

  Call call(all_tools(), tool, workspace, std::move(settings), std::move(checked), context);
  Result<Reply> reply = catching(tool, [&] { return tool.handler(call); });
  redact = call.redactor();
  if (!reply) {
    call.discard_new_case();
    return Unexpected(reply.error().leaving(sentences(warnings)));
  }
  std::erase_if(reply->next, [&](const NextCall& next) {
    return workspace.is_read_only && runs_or_edits(*find_tool(next.tool), next.arguments);
  });
  return finish(std::move(*reply), warnings, call);
}

}  // namespace

const std::vector<Tool>& all_tools() {
  static const std::vector<Tool> tools = {
      status_tool(),         check_environment_tool(),
      diagnose_tool(),       fix_tool(),
      check_values_tool(),   reproduce_tool(),
      collect_logs_tool(),   classify_exception_tool(),
      analyze_tool(),        report_tool(),
      search_logs_tool(),    inspect_graph_tool(),
      explain_tool(),        probe_tool(),
      verify_fix_tool(),     shrink_tool(),
      inspect_kernel_tool(), aicore_print_tool(),
  };
  return tools;
}

const Tool* find_tool(std::string_view name) {
  return find_tool(all_tools(), name);
}

std::vector<Tool> offered_tools(const Workspace& workspace) {
  std::vector<Tool> tools = all_tools();
  if (workspace.is_read_only) {
    std::erase_if(tools, [](const Tool& tool) { return tool.effect == Effect::runs; });
    std::ranges::transform(tools, tools.begin(), disarmed);
  }
  return tools;
}

Result<Reply> invoke(const Workspace& workspace, const Tool& tool, const Json& arguments, Context& context) {
  Redactor redact;
  Result<Reply> reply = catching(tool, [&] { return run(workspace, tool, arguments, context, redact); });
  if (!reply) {
    for (Text* text : {&reply.error().message, &reply.error().aftermath}) {
      *text = {shorten(redact(printable(text->en)), k_max_reply_bytes),
               shorten(redact(printable(text->zh)), k_max_reply_bytes)};
    }
  }
  return reply;
}

}  // namespace ptodiag::tools
