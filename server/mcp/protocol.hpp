#pragma once

// JSON-RPC envelopes, and the revisions of MCP.

#include "support/json.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace ptodiag::mcp {

/// Oldest first, so that a feature is a comparison.
enum class Revision { r2024_11_05, r2025_03_26, r2025_06_18, r2025_11_25, r2026_07_28 };
constexpr auto enum_names(Revision) {
  return names("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28");
}

/// The last revision with a handshake and sessions. In later ones every request stands alone.
constexpr Revision k_last_legacy = Revision::r2025_11_25;
constexpr bool is_modern(Revision revision) {
  return revision > k_last_legacy;
}

/// Newest first.
Json supported_revisions();

enum class Code {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  legacy_resource_not_found = -32002,
  header_mismatch = -32020,
  unsupported_revision = -32022,
};

/// A JSON-RPC error.
struct RpcError {
  Code code = Code::internal_error;
  Text message;
  int http_status = 200;
  Json data;
};

/// A request, or with a null id a notification.
struct Request {
  Json id;
  std::string method;
  Json params;  ///< An object.
  Revision revision = k_last_legacy;

  /// Null when absent.
  const Json& param(std::string_view name) const;
  const Json& meta(std::string_view name) const;
  Result<std::string> string_param(std::string_view name) const;
};

/// Null unless `object` is an object with that member.
const Json& member(const Json& object, std::string_view name);

/// Whether `value` may be a request's id or a progress token.
bool is_identifier(const Json& value);

/// Nothing for a response, which this server never asks for.
Result<std::optional<Request>> read_request(const Json& message);

std::string write_result(const Json& id, Json result);
/// Leaves out an id that is not an identifier.
std::string write_fault(const Json& id, const RpcError& fault, Language language);
std::string write_notification(std::string_view method, Json params);

}  // namespace ptodiag::mcp
