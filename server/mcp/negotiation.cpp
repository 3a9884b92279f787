#include "mcp/negotiation.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

namespace ptodiag::mcp {
namespace {

constexpr std::string_view k_version_key = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view k_capabilities_key = "io.modelcontextprotocol/clientCapabilities";

std::optional<Revision> legacy_revision(std::string_view name) {
  const auto revision = parse_enum<Revision>(name);
  return revision && !is_modern(*revision) ? revision : std::nullopt;
}

std::string decode_base64(std::string_view digits) {
  constexpr std::string_view k_alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  std::size_t bits = 0;
  unsigned count = 0;
  for (const char digit : digits.substr(0, digits.find('='))) {
    bits = bits << 6U | k_alphabet.find(digit);
    count += 6;
    if (count >= 8) {
      count -= 8;
      bytes += static_cast<char>(bits >> count);
    }
  }
  return bytes;
}

/// A value that is unsafe in a header travels as =?base64?...?=.
std::string unwrap(std::string_view value) {
  static const Pattern wrapped(
      R"(\A=\?base64\?((?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?)\?=\z)");
  const auto match = wrapped.search(trim(value));
  return match ? decode_base64((*match)[1]) : std::string(trim(value));
}

/// The parameter that Mcp-Name repeats, if the method has one.
const Json* subject_of(const Request& request) {
  if (request.method == "tools/call" || request.method == "prompts/get") {
    return &request.param("name");
  }
  return request.method == "resources/read" ? &request.param("uri") : nullptr;
}

tl::unexpected<RpcError> bad_request(Code code, Text message, Json data = nullptr) {
  return tl::unexpected(RpcError{code, std::move(message), 400, std::move(data)});
}

tl::unexpected<RpcError> mismatch(std::string_view header, const Json& expected) {
  return bad_request(Code::header_mismatch,
                     say("mcp.header_mismatch", {{"header", header}, {"value", dump_json(expected)}}));
}

}  // namespace

bool is_self_contained(const Request& request, const Headers* headers) {
  return !request.meta(k_version_key).is_null() || request.method == "server/discover" ||
         (headers != nullptr && headers->protocol_version && !legacy_revision(*headers->protocol_version));
}

tl::expected<Revision, RpcError> declared_revision(const Request& request, const Headers* headers) {
  const Json& version = request.meta(k_version_key);
  if (!version.is_string() || !request.meta(k_capabilities_key).is_object()) {
    const TextArgs keys = {{"version", k_version_key}, {"capabilities", k_capabilities_key}};
    return bad_request(Code::invalid_params, say("mcp.needs_meta", keys));
  }
  if (headers != nullptr && version != Json(headers->protocol_version)) {
    return mismatch("MCP-Protocol-Version", version);
  }
  const auto revision = parse_enum<Revision>(version.get<std::string>());
  if (!revision) {
    return bad_request(Code::unsupported_revision, say("mcp.unsupported_revision"),
                       {{"supported", supported_revisions()}, {"requested", version}});
  }
  if (headers == nullptr || !is_modern(*revision)) {
    return *revision;
  }
  if (trim(headers->method.value_or("")) != request.method) {
    return mismatch("Mcp-Method", request.method);
  }
  const Json* subject = subject_of(request);
  if (subject != nullptr && subject->is_string() && (!headers->name || *subject != unwrap(*headers->name))) {
    return mismatch("Mcp-Name", *subject);
  }
  return *revision;
}

Revision handshake_revision(const Request& initialize) {
  return legacy_revision(initialize.string_param("protocolVersion").value_or("")).value_or(k_last_legacy);
}

}  // namespace ptodiag::mcp
