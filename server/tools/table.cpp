#include "tools/table.hpp"

#include "edits/journal.hpp"
#include "support/encoding.hpp"
#include "support/strings.hpp"
#include "tools/arguments.hpp"
#include "tools/definitions.hpp"
#include "tools/finish.hpp"

#include <algorithm>

namespace ptodiag::tools {
namespace {

/// The tool without the parameters and choices that make it run or edit.
Tool disarmed(Tool tool) {
  for (const std::string& condition : tool.runs_with) {
    const std::vector<std::string_view> parts = split(condition, '=');
    const auto parameter = std::ranges::find(tool.parameters, parts[0], &Parameter::name);
    if (parts.size() == 1) {
      tool.parameters.erase(parameter);
    } else {
      std::erase(parameter->choices, parts[1]);
    }
  }
  tool.runs_with.clear();
  return tool;
}

Result<Reply> run(const Workspace& workspace, const Tool& tool, const Json& arguments, Context& context,
                  Redactor& redact) {
  TRY_ASSIGN(Json checked, check_arguments(tool, arguments));
  if (workspace.is_read_only && runs_or_edits(tool, checked)) {
    return bad_input(say("tools.read_only", {{"tool", tool.name}}));
  }
  if (is_about_a_case(tool) && !checked.contains("case")) {
    return bad_input(say("tools.needs_case", {{"tool", tool.name}}));
  }
  TRY_ASSIGN(cases::Settings settings, cases::Settings::find(workspace.folder));
  const std::vector<Text> restored =
      workspace.is_read_only ? std::vector<Text>() : edits::restore_abandoned(workspace.store.home());

  Call call(workspace, std::move(settings), std::move(checked), context);
  Result<Reply> reply = tool.handler(call);
  call.teach_secrets(redact);
  if (!reply) {
    call.discard_new_case();
    return Failure({reply.error().kind, sentences({sentences(restored), reply.error().message})});
  }
  std::erase_if(reply->next, [&](const NextCall& next) {
    return workspace.is_read_only && runs_or_edits(*find_tool(next.tool), next.arguments);
  });
  return finish(std::move(*reply), restored, redact, call);
}

}  // namespace

const std::vector<Tool>& all_tools() {
  static const std::vector<Tool> tools = {
      status_tool(),       check_environment_tool(),  diagnose_tool(),     reproduce_tool(),
      collect_logs_tool(), classify_exception_tool(), analyze_tool(),      report_tool(),
      search_logs_tool(),  inspect_graph_tool(),      explain_tool(),      probe_tool(),
      verify_fix_tool(),   inspect_kernel_tool(),     aicore_print_tool(),
  };
  return tools;
}

const Tool* find_tool(std::string_view name) {
  const auto found = std::ranges::find(all_tools(), name, &Tool::name);
  return found == all_tools().end() ? nullptr : &*found;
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
  Result<Reply> reply;
  try {
    reply = run(workspace, tool, arguments, context, redact);
  } catch (const std::exception& error) {
    reply = failure(say("tools.internal_error", {{"tool", tool.name}, {"reason", error.what()}}));
  }
  if (!reply) {
    for (std::string* message : {&reply.error().message.en, &reply.error().message.zh}) {
      *message = shorten(redact(printable(*message)), k_max_reply_bytes);
    }
  }
  return reply;
}

Language language_of(const Workspace& workspace, const Json& arguments) {
  const Json asked = arguments.is_object() ? arguments.value("lang", Json()) : Json();
  return parse_enum<Language>(asked.is_string() ? asked.get<std::string>() : "").value_or(workspace.language);
}

}  // namespace ptodiag::tools
