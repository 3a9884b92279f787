#pragma once

#include "support/result.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace ptodiag::mcp {

constexpr const char* k_http_path = "/mcp";

struct Endpoint {
  std::string address = "127.0.0.1";  ///< Numeric, and without brackets.
  int port = 0;                       ///< 0 for any that is free.

  /// From "[ADDR:]PORT".
  static Result<Endpoint> parse(std::string_view text);

  bool is_loopback() const;
  std::string url() const;
};

/// An HTTP request before its body is read.
struct RequestHead {
  std::string method;
  std::string path;
  /// Names are in lower case. The values of a repeated header are joined by commas, as HTTP defines it.
  std::map<std::string, std::string, std::less<>> headers;

  std::optional<std::string> header(std::string_view name) const;
};

struct Rejection {
  int status = 0;
  Text reason;
};

/// Decides who may talk to a server that runs commands, on a machine that others share.
class HttpGuard {
public:
  HttpGuard(const Endpoint& endpoint, std::string token)
      : m_is_local(endpoint.is_loopback()), m_address(endpoint.address), m_token(std::move(token)) {}

  /// Nothing when the body may be read.
  std::optional<Rejection> check(const RequestHead& head) const;

private:
  bool is_our_host(std::string_view host_header) const;
  bool is_authorized(std::string_view authorization) const;

  bool m_is_local;
  std::string m_address;
  std::string m_token;
};

}  // namespace ptodiag::mcp
