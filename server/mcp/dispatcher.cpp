#include "mcp/dispatcher.hpp"

#include "mcp/negotiation.hpp"
#include "mcp/prompts.hpp"
#include "mcp/resources.hpp"
#include "support/resources.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <map>

namespace ptodiag::mcp {
namespace {

constexpr std::size_t k_max_batch = 32;

Json server_info() {
  return {{"name", "ptodiag"}, {"version", product_version()}};
}

/// What `initialize` and `server/discover` have in common.
Json introduction(const tools::Workspace& workspace) {
  const Text advice =
      sentences({say("mcp.instructions"),
                 workspace.is_read_only ? say("mcp.read_only_advice") : say("mcp.command_advice")});
  return {{"capabilities",
           {{"tools", Json::object()}, {"resources", Json::object()}, {"prompts", Json::object()}}},
          {"instructions", advice.in(workspace.language)}};
}

/// How long a modern client may keep a method's result. Cases change at any time, and the rest only with
/// the server's settings.
std::optional<int> cache_milliseconds(std::string_view method) {
  if (method == "resources/list" || method == "resources/read") {
    return 0;
  }
  return method == "server/discover" || method.ends_with("/list") ? std::optional(60'000) : std::nullopt;
}

std::string write_reply(const Request& request, Json result) {
  if (is_modern(request.revision)) {
    result["resultType"] = "complete";
    if (const auto lifetime = cache_milliseconds(request.method)) {
      result["ttlMs"] = *lifetime;
      result["cacheScope"] = "private";
    }
    result["_meta"]["io.modelcontextprotocol/serverInfo"] = server_info();
  }
  return write_result(request.id, std::move(result));
}

Response accepted() {
  return {.http_status = 202};
}

RpcError session_ended() {
  return {Code::invalid_request, say("mcp.session_ended"), 404};
}

/// How a method's error goes on the wire.
RpcError fault_of(const Request& request, const Error& error) {
  if (error.kind != Error::Kind::bad_input) {
    return {Code::internal_error, error.message};
  }
  if (request.method == "resources/read" && request.param("uri").is_string()) {
    return {.code = is_modern(request.revision) ? Code::invalid_params : Code::legacy_resource_not_found,
            .message = error.message,
            .data = {{"uri", request.param("uri")}}};
  }
  return {Code::invalid_params, error.message};
}

}  // namespace

Dispatcher::Dispatcher(tools::Workspace workspace, std::vector<tools::Tool> tools, jobs::Limits limits)
    : m_workspace(std::move(workspace)), m_tools(m_workspace, std::move(tools), limits) {}

Response Dispatcher::receive(std::string_view message, const Headers* headers) {
  const Result<Json> json = parse_json(message);
  if (!json) {
    return refuse(nullptr, {Code::parse_error, json.error().message, 400});
  }
  const Client client = identify(headers);
  return json->is_array() ? receive_batch(*json, client) : receive_one(*json, client);
}

Response Dispatcher::end_session(const Headers& headers) {
  if (!headers.session_id) {
    return refuse(nullptr, {Code::invalid_request, say("mcp.no_session"), 405});
  }
  return m_http_sessions.close(*headers.session_id) ? Response() : refuse(nullptr, session_ended());
}

std::string Dispatcher::refusal(const Text& reason) const {
  return refuse(nullptr, {Code::invalid_request, reason}).message;
}

Dispatcher::Client Dispatcher::identify(const Headers* headers) {
  if (headers == nullptr) {
    return {nullptr, m_stdio_session};
  }
  if (headers->session_id) {
    return {headers, m_http_sessions.find(*headers->session_id)};
  }
  // The header came with the revision after this one.
  const auto revision = parse_enum<Revision>(headers->protocol_version.value_or("2025-03-26"));
  return {headers, std::make_shared<Session>(revision.value_or(k_last_legacy))};
}

tools::Workspace Dispatcher::workspace_of(const Client& client) const {
  tools::Workspace own = m_workspace;
  own.store = own.store.seen_from({own.store.origin().projects, client.session->name()});
  return own;
}

Response Dispatcher::receive_batch(const Json& batch, const Client& client) {
  if (!client.session) {
    return refuse(nullptr, session_ended());
  }
  if (client.session->revision() != Revision::r2025_03_26 || batch.empty() || batch.size() > k_max_batch) {
    return refuse(nullptr, {Code::invalid_request, say("mcp.bad_batch", {{"limit", k_max_batch}}), 400});
  }
  std::vector<Response> parts;
  for (const Json& message : batch) {
    if (Response part = receive_one(message, client); part.await || !part.message.empty()) {
      parts.push_back(std::move(part));
    }
  }
  if (parts.empty()) {
    return accepted();
  }
  const auto collect = [parts](const Channel& channel) {
    std::vector<std::string> replies;
    for (const Response& part : parts) {
      replies.push_back(part.await ? part.await(channel) : part.message);
    }
    std::erase(replies, "");
    return replies.empty() ? "" : "[" + join(replies, ",") + "]";
  };
  const bool takes_time = std::ranges::any_of(parts, [](const Response& part) { return bool(part.await); });
  return takes_time ? Response{.await = collect} : Response{.message = collect({})};
}

Response Dispatcher::receive_one(const Json& message, const Client& client) {
  const Json& id = member(message, "id");
  try {
    Result<std::optional<Request>> request = read_request(message);
    if (!request) {
      return refuse(id, {Code::invalid_request, request.error().message, 400});
    }
    return *request ? route(std::move(**request), client) : accepted();
  } catch (const std::exception& error) {
    return refuse(id, {Code::internal_error, say("mcp.internal_error", {{"reason", error.what()}})});
  }
}

Response Dispatcher::route(Request request, Client client) {
  const bool stands_alone = is_self_contained(request, client.headers);
  if (!stands_alone && request.method == "initialize" && !request.id.is_null()) {
    return initialize(std::move(request), client);
  }
  if (stands_alone && client.headers != nullptr) {
    client.session = std::make_shared<Session>(Revision::r2026_07_28);
  }
  if (!client.session) {
    return refuse(request.id, session_ended());
  }
  if (request.id.is_null()) {
    if (request.method == "notifications/cancelled") {
      client.session->cancel(request.param("requestId"));
    }
    return accepted();
  }
  const auto revision =
      stands_alone ? declared_revision(request, client.headers) : client.session->revision();
  if (!revision) {
    return refuse(request.id, revision.error());
  }
  request.revision = *revision;
  return request.method == "tools/call" ? call_tool(request, client) : answer_at_once(request, client);
}

Response Dispatcher::initialize(Request request, const Client& client) {
  request.revision = handshake_revision(request);
  Json result = {{"protocolVersion", name_of(request.revision)}, {"serverInfo", server_info()}};
  result.update(introduction(m_workspace));
  Response response{.message = write_reply(request, std::move(result))};
  if (client.headers == nullptr) {
    client.session->agree_on(request.revision);
  } else {
    response.new_session_id = m_http_sessions.open(request.revision);
  }
  return response;
}

Response Dispatcher::call_tool(const Request& request, const Client& client) {
  const Result<ToolCall> started = m_tools.start(request, workspace_of(client));
  if (!started) {
    return refuse(request.id, fault_of(request, started.error()));
  }
  const std::shared_ptr<jobs::Job> job = started->job.value_or(nullptr);
  client.session->remember(request.id, job);
  const Request envelope{request.id, request.method, {}, request.revision};
  return {.await = [this, call = *started, job, envelope, session = client.session](const Channel& channel) {
    // A modern client cancels by hanging up. A legacy one may only have lost its connection.
    const auto is_wanted = [&] { return channel.is_open() || !is_modern(envelope.revision); };
    std::optional<Json> result = m_tools.await(call, {channel.notify, is_wanted});
    session->forget(job);
    return result ? write_reply(envelope, std::move(*result)) : "";
  }};
}

Response Dispatcher::answer_at_once(const Request& request, const Client& client) const {
  const auto reply = [&](Result<Json> result) {
    return result ? Response{.message = write_reply(request, std::move(*result))}
                  : refuse(request.id, fault_of(request, result.error()));
  };
  const bool modern = is_modern(request.revision);
  if (request.method == "ping" && !modern) {
    return reply(Json::object());
  }
  if (request.method == "server/discover" && modern) {
    Json result = introduction(m_workspace);
    result["supportedVersions"] = supported_revisions();
    return reply(result);
  }
  if (request.method == "tools/list") {
    return reply(m_tools.list(request.revision));
  }
  static const std::map<std::string_view, decltype(&get_prompt)> methods = {
      {"prompts/get", get_prompt},
      {"prompts/list", list_prompts},
      {"resources/list", list_resources},
      {"resources/read", read_resource},
      {"resources/templates/list", list_resource_templates},
  };
  if (const auto method = methods.find(request.method); method != methods.end()) {
    return reply(method->second(workspace_of(client), request));
  }
  // To a legacy client, 404 would say that its session has ended.
  return refuse(request.id, {Code::method_not_found, say("mcp.no_such_method", {{"method", request.method}}),
                             modern ? 404 : 200});
}

Response Dispatcher::refuse(const Json& id, const RpcError& fault) const {
  return {.http_status = fault.http_status, .message = write_fault(id, fault, m_workspace.language)};
}

}  // namespace ptodiag::mcp
