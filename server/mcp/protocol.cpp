#include "mcp/protocol.hpp"

#include "support/strings.hpp"

namespace ptodiag::mcp {

Json supported_revisions() {
  const auto oldest_first = enum_names(Revision{});
  return std::vector<std::string>(oldest_first.rbegin(), oldest_first.rend());
}

const Json& member(const Json& object, std::string_view name) {
  static const Json absent;
  const auto found = object.find(std::string(name));
  return found == object.end() ? absent : *found;
}

const Json& Request::param(std::string_view name) const {
  return member(params, name);
}

const Json& Request::meta(std::string_view name) const {
  return member(param("_meta"), name);
}

Result<std::string> Request::string_param(std::string_view name) const {
  if (!param(name).is_string()) {
    return bad_input(say("mcp.needs_string", {{"name", name}}));
  }
  return param(name).get<std::string>();
}

bool is_identifier(const Json& value) {
  return value.is_string() || value.is_number_integer();
}

Result<std::optional<Request>> read_request(const Json& message) {
  const Json& method = member(message, "method");
  const Json& params = member(message, "params");
  const Json& id = member(message, "id");
  const bool is_json_rpc = member(message, "jsonrpc") == "2.0";
  if (is_json_rpc && method.is_null() && (message.contains("result") || message.contains("error"))) {
    return std::nullopt;
  }
  if (!is_json_rpc || !method.is_string() || (message.contains("id") && !is_identifier(id)) ||
      !(params.is_null() || params.is_object())) {
    return bad_input(say("mcp.not_a_request"));
  }
  return Request{id, method.get<std::string>(), params.is_null() ? Json::object() : params};
}

std::string write_result(const Json& id, Json result) {
  return dump_json({{"jsonrpc", "2.0"}, {"id", id}, {"result", std::move(result)}});
}

std::string write_fault(const Json& id, const RpcError& fault, Language language) {
  constexpr std::size_t k_max_error_bytes = 1000;  // It may quote the request.
  Json response = {{"jsonrpc", "2.0"}};
  if (is_identifier(id)) {
    response["id"] = id;
  }
  response["error"] = {{"code", static_cast<int>(fault.code)},
                       {"message", shorten(fault.message.in(language), k_max_error_bytes)}};
  if (!fault.data.is_null()) {
    response["error"]["data"] = fault.data;
  }
  return dump_json(response);
}

std::string write_notification(std::string_view method, Json params) {
  return dump_json({{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(params)}});
}

}  // namespace ptodiag::mcp
