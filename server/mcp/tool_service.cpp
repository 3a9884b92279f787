#include "mcp/tool_service.hpp"

#include "mcp/resources.hpp"
#include "support/secrets.hpp"
#include "support/strings.hpp"
#include "tools/framework/arguments.hpp"
#include "tools/table.hpp"

namespace ptodiag::mcp {
namespace {

using namespace std::chrono_literals;

/// How often a waiting call looks for news and for a cancellation. It wakes at once when its work ends.
constexpr auto k_tick = 100ms;
/// Some hosts give up on a silent call, so progress is repeated.
constexpr auto k_heartbeat = 5s;

Json describe(const tools::Tool& tool, Revision revision) {
  Json entry = {{"name", tool.name}, {"description", tool.description}, {"inputSchema", input_schema(tool)}};
  if (revision >= Revision::r2025_06_18) {
    entry["outputSchema"] = output_schema(tool);
  }
  if (revision >= Revision::r2025_03_26) {
    // The other two hints count only for a tool that is not read-only, and their defaults are then right.
    entry["annotations"] = {{"readOnlyHint", !tool.may_run()}, {"openWorldHint", tool.may_run()}};
  }
  return entry;
}

Result<jobs::Answer> perform(const tools::Workspace& workspace, const tools::Tool& tool,
                             const Json& arguments, Context& context) {
  TRY_ASSIGN(tools::Reply reply, tools::invoke(workspace, tool, arguments, context));
  return jobs::Answer{std::move(reply.data), std::move(reply.text)};
}

/// An error has no structured content, which some clients would check against the output schema.
Json write_tool_result(const Result<jobs::Answer>& answer, const ToolCall& call) {
  const std::string& text = answer ? answer->text : answer.error().message.in(call.language);
  Json result = {{"content", Json::array({{{"type", "text"}, {"text", text}}})}, {"isError", !answer}};
  if (answer && call.revision >= Revision::r2025_06_18) {
    result["structuredContent"] = answer->data;
    if (const std::optional<Json> link = link_to_report(answer->data)) {
      result["content"].push_back(*link);
    }
  }
  return result;
}

class ProgressSender {
public:
  ProgressSender(const ToolCall& call, const Channel& channel) : m_call(call), m_channel(channel) {}

  void offer(const Text& progress) {
    const auto now = jobs::Clock::now();
    if (m_call.progress_token.is_null() || (progress == m_last && now - m_sent < k_heartbeat)) {
      return;
    }
    m_last = progress;
    m_sent = now;
    Json params = {{"progressToken", m_call.progress_token}, {"progress", ++m_count}};
    if (!progress.empty() && m_call.revision >= Revision::r2025_03_26) {
      params["message"] = Redactor()(progress.in(m_call.language));
    }
    m_channel.notify(write_notification("notifications/progress", std::move(params)));
  }

private:
  const ToolCall& m_call;
  const Channel& m_channel;
  Text m_last;
  jobs::Clock::time_point m_sent = jobs::Clock::now();
  int m_count = 0;
};

}  // namespace

ToolService::ToolService(const tools::Workspace& workspace, std::vector<tools::Tool> tools,
                         jobs::Limits limits)
    : m_workspace(workspace),
      m_tools(std::move(tools)),
      m_runner(jobs::Store(workspace.store.home()), limits) {}

Json ToolService::list(Revision revision) const {
  Json entries = Json::array();
  for (const tools::Tool& tool : m_tools) {
    entries.push_back(describe(tool, revision));
  }
  return {{"tools", std::move(entries)}};
}

Result<ToolCall> ToolService::start(const Request& request, const tools::Workspace& workspace) {
  TRY_ASSIGN(const std::string name, request.string_param("name"));
  TRY_ASSIGN(const tools::Tool* tool, find(name));
  const Json arguments = request.param("arguments").is_null() ? Json::object() : request.param("arguments");
  if (!arguments.is_object()) {
    return bad_input(say("mcp.needs_object", {{"name", "arguments"}}));
  }
  const Json& token = request.meta("progressToken");
  const auto work = [workspace, tool, arguments](Context& context) {
    return perform(workspace, *tool, arguments, context);
  };
  return ToolCall{request.revision, tools::language_of(m_workspace, arguments),
                  is_identifier(token) ? token : Json(),
                  m_runner.start({name, runs_or_edits(*tool, arguments), work})};
}

std::optional<Json> ToolService::await(const ToolCall& call, const Channel& channel) {
  if (!call.job) {
    return write_tool_result(Unexpected(call.job.error()), call);
  }
  jobs::Job& job = **call.job;
  ProgressSender progress(call, channel);
  bool may_hand_over = true;
  while (!job.ends_within(k_tick)) {
    if (!channel.is_open()) {
      job.cancel();
    }
    if (job.is_cancelled()) {
      break;
    }
    progress.offer(job.progress());
    if (may_hand_over && job.age() >= m_runner.limits().patience) {
      if (const Result<jobs::Answer> handle = handle_for(*call.job, call.language)) {
        return write_tool_result(handle, call);
      }
      may_hand_over = false;  // With a full disk, say. Waiting on loses nothing.
    }
  }
  if (job.is_cancelled()) {
    m_runner.abandon(*call.job);
    return std::nullopt;
  }
  return write_tool_result(job.result(), call);
}

Result<const tools::Tool*> ToolService::find(const std::string& name) const {
  std::vector<Text> offered;
  for (const tools::Tool& tool : m_tools) {
    if (tool.name == name) {
      return &tool;
    }
    offered.emplace_back(tool.name);
  }
  if (m_workspace.is_read_only && tools::find_tool(name) != nullptr) {
    return bad_input(say("mcp.withheld_tool", {{"name", name}}));
  }
  return bad_input(say("mcp.no_such_tool", {{"name", shorten(name, 128)}, {"tools", list_of(offered)}}));
}

/// The handle is what `status` says about the job, so a caller meets one shape.
Result<jobs::Answer> ToolService::handle_for(const std::shared_ptr<jobs::Job>& job, Language language) {
  TRY_ASSIGN(const std::string id, m_runner.post(job));
  Context context;
  return perform(m_workspace, *tools::find_tool("status"), {{"job", id}, {"lang", language}}, context);
}

}  // namespace ptodiag::mcp
