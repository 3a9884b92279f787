#include "mcp/http_guard.hpp"

#include "mcp/transport.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <arpa/inet.h>
#include <unistd.h>

#include <array>
#include <cstdint>

namespace ptodiag::mcp {
namespace {

/// The host of "host[:port]", in lower case and without brackets. Empty for anything else.
std::string host_of(std::string_view authority) {
  static const Pattern shape(R"(\A(?:\[([0-9A-Fa-f:.]+)\]|([\w.-]+))(?::\d{1,5})?\z)");
  const auto match = shape.search(authority);
  return match ? to_lower(match->str(1) + match->str(2)) : "";
}

bool is_numeric(const std::string& host) {
  in6_addr address{};
  return ::inet_pton(contains(host, ":") ? AF_INET6 : AF_INET, host.c_str(), &address) == 1;
}

bool is_loopback_name(std::string_view host) {
  return host == "localhost" || host == "127.0.0.1" || host == "::1";
}

bool is_loopback_origin(std::string_view origin) {
  static const Pattern shape(R"(\Ahttps?://(.*)\z)");
  const auto match = shape.search(origin);
  return match && is_loopback_name(host_of((*match)[1]));
}

std::string machine_name() {
  std::array<char, 256> name{};
  ::gethostname(name.data(), name.size() - 1);
  return to_lower(name.data());
}

/// The time taken tells nothing about where the two differ.
bool equals_secret(std::string_view given, std::string_view secret) {
  volatile std::size_t difference = given.size() ^ secret.size();
  for (std::size_t i = 0; i < given.size(); ++i) {
    difference = difference | static_cast<unsigned char>(given[i] ^ secret[i % secret.size()]);
  }
  return difference == 0;
}

/// Old releases of cpp-httplib bound neither a chunked body nor a compressed one.
std::optional<Rejection> check_body(const RequestHead& head) {
  const bool is_post = head.method == "POST";
  const auto length =
      parse_integer<std::uint64_t>(head.header("content-length").value_or(is_post ? "" : "0"));
  if (!length || head.header("transfer-encoding")) {
    return Rejection{411, say("http.needs_length")};
  }
  if (*length > k_max_message_bytes) {
    return Rejection{413, say("mcp.too_large", {{"limit", k_max_message_bytes}})};
  }
  const std::string type = to_lower(head.header("content-type").value_or(""));
  const bool is_json = trim(type.substr(0, type.find(';'))) == "application/json";
  if (head.header("content-encoding") || (*length > 0 && !is_json)) {
    return Rejection{415, say("http.needs_json")};
  }
  return std::nullopt;
}

}  // namespace

Result<Endpoint> Endpoint::parse(std::string_view text) {
  Endpoint endpoint;
  const std::size_t colon = text.rfind(':');
  if (colon != std::string_view::npos && host_of(text) != "localhost") {
    endpoint.address = host_of(text);
  }
  const auto port = parse_integer<std::uint16_t>(text.substr(colon + 1));
  if (!port || !is_numeric(endpoint.address)) {
    return bad_input(say("http.bad_endpoint", {{"text", text}}));
  }
  endpoint.port = *port;
  return endpoint;
}

bool Endpoint::is_loopback() const {
  return address.starts_with("127.") || address == "::1";
}

std::string Endpoint::url() const {
  const std::string host = contains(address, ":") ? "[" + address + "]" : address;
  return "http://" + host + ":" + std::to_string(port) + k_http_path;
}

std::optional<std::string> RequestHead::header(std::string_view name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Rejection> HttpGuard::check(const RequestHead& head) const {
  if (!is_our_host(head.header("host").value_or(""))) {
    return Rejection{403, say("http.foreign_host")};
  }
  if (const auto origin = head.header("origin"); origin && !is_loopback_origin(*origin)) {
    return Rejection{403, say("http.foreign_origin")};
  }
  if (head.path != k_http_path) {
    return Rejection{404, say("http.wrong_path", {{"path", k_http_path}})};
  }
  if (!is_authorized(head.header("authorization").value_or(""))) {
    return Rejection{401, say("http.needs_token")};
  }
  if (head.method != "POST" && head.method != "DELETE") {
    return Rejection{405, say("http.wrong_method")};
  }
  return check_body(head);
}

bool HttpGuard::is_our_host(std::string_view host_header) const {
  const std::string host = host_of(host_header);
  // DNS rebinding needs a name that a stranger controls, so a public server can trust any numeric address.
  return is_loopback_name(host) || host == m_address ||
         (!m_is_local && (is_numeric(host) || host == machine_name()));
}

bool HttpGuard::is_authorized(std::string_view authorization) const {
  constexpr std::string_view k_scheme = "bearer ";
  return !m_token.empty() && to_lower(authorization.substr(0, k_scheme.size())) == k_scheme &&
         equals_secret(trim(authorization.substr(k_scheme.size())), m_token);
}

}  // namespace ptodiag::mcp
