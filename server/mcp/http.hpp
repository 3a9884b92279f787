#pragma once

#include "mcp/http_guard.hpp"
#include "mcp/transport.hpp"

#include <functional>
#include <string>

namespace ptodiag::mcp {

struct HttpOptions {
  Endpoint endpoint;
  std::string token;
  /// Called with the real port once clients can connect. Its failure ends the server.
  std::function<Result<>(const Endpoint&)> on_listening;
};

/// Serves Streamable HTTP until `stop` is raised.
Result<> serve_http(Handler& handler, const HttpOptions& options, const StopSignal& stop);

}  // namespace ptodiag::mcp
