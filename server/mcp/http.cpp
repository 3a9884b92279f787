#include "mcp/http.hpp"

#include "support/strings.hpp"

#include <fcntl.h>
#include <httplib.h>
#include <sys/socket.h>

#include <chrono>
#include <ctime>
#include <future>

// Compiles with cpp-httplib 0.11 and 0.43 alike.

namespace ptodiag::mcp {
namespace {

using namespace std::chrono_literals;

/// A call keeps its thread. There are more than calls may run, so that a cancellation still gets in.
constexpr std::size_t k_threads = 96;
/// The library's 5 s drop a client on a machine that is busy compiling.
constexpr std::time_t k_stall_seconds = 20;
constexpr auto k_longest_silence = 15s;

RequestHead head_of(const httplib::Request& request) {
  RequestHead head{request.method, request.path};
  for (const auto& [name, value] : request.headers) {
    if (const auto [header, is_first] = head.headers.try_emplace(to_lower(name), value); !is_first) {
      header->second += ", " + value;
    }
  }
  return head;
}

Headers mcp_headers(const httplib::Request& request) {
  const RequestHead head = head_of(request);
  return {head.header("mcp-protocol-version"), head.header("mcp-method"), head.header("mcp-name"),
          head.header("mcp-session-id")};
}

/// Through a provider, which the library does not compress: its brotli takes longer than most calls.
void send_json(httplib::Response& http, std::string message) {
  const std::size_t size = message.size();
  http.set_content_provider(size, "application/json",
                            [body = std::move(message)](std::size_t, std::size_t, httplib::DataSink& sink) {
                              return sink.write(body.data(), body.size());
                            });
}

void send_events(httplib::DataSink& sink, const Response& response) {
  const auto send = [&](std::string_view message) {
    const std::string event = "event: message\ndata: " + std::string(message) + "\n\n";
    sink.write(event.data(), event.size());
  };
  auto kept_alive = std::chrono::steady_clock::now();
  const auto is_open = [&] {
    if (const auto now = std::chrono::steady_clock::now(); now - kept_alive > k_longest_silence) {
      kept_alive = now;
      constexpr std::string_view k_comment = ":\n\n";
      return sink.write(k_comment.data(), k_comment.size());
    }
    return sink.is_writable();
  };
  if (const std::string reply = response.await({send, is_open}); !reply.empty()) {
    send(reply);
  }
  sink.done();
}

void respond(const httplib::Request& request, httplib::Response& http, Response response) {
  http.status = response.http_status;
  if (!response.new_session_id.empty()) {
    http.set_header("Mcp-Session-Id", response.new_session_id);
  }
  if (response.await && contains(request.get_header_value("Accept"), "text/event-stream")) {
    http.set_header("Cache-Control", "no-store");
    http.set_header("X-Accel-Buffering", "no");
    http.set_chunked_content_provider("text/event-stream",
                                      [response = std::move(response)](std::size_t, httplib::DataSink& sink) {
                                        send_events(sink, response);
                                        return true;
                                      });
  } else if (std::string message = response.await ? response.await({}) : response.message; !message.empty()) {
    send_json(http, std::move(message));
  } else if (response.await) {
    http.status = 202;
  }
}

void reject(httplib::Response& http, int status, std::string message) {
  http.status = status;
  if (status == 401) {
    http.set_header("WWW-Authenticate", "Bearer");
  } else if (status == 405) {
    http.set_header("Allow", "POST, DELETE");
  }
  send_json(http, std::move(message));
}

void route(httplib::Server& server, Handler& handler, const HttpGuard& guard) {
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& http) {
    // Nothing here can be sent in parts, and the library offers no other way to say so.
    const_cast<httplib::Request&>(request).ranges.clear();
    if (const auto rejection = guard.check(head_of(request))) {
      reject(http, rejection->status, handler.refusal(rejection->reason));
      return httplib::Server::HandlerResponse::Handled;
    }
    return httplib::Server::HandlerResponse::Unhandled;
  });
  server.Post(k_http_path, [&](const httplib::Request& request, httplib::Response& http) {
    const Headers headers = mcp_headers(request);
    respond(request, http, handler.receive(request.body, &headers));
  });
  server.Delete(k_http_path, [&](const httplib::Request& request, httplib::Response& http) {
    respond(request, http, handler.end_session(mcp_headers(request)));
  });
}

Result<Endpoint> bind(httplib::Server& server, Endpoint endpoint) {
  int listener = -1;
  // The default, SO_REUSEPORT, would let another process share the port and read tokens from it.
  server.set_socket_options([&listener](int socket) {
    const int yes = 1;
    ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    ::fcntl(socket, F_SETFD, FD_CLOEXEC);
    listener = socket;
  });
  const std::string wanted = endpoint.url();
  if (endpoint.port == 0) {
    endpoint.port = server.bind_to_any_port(endpoint.address);
  } else if (!server.bind_to_port(endpoint.address, endpoint.port)) {
    endpoint.port = -1;
  }
  if (endpoint.port < 0) {
    return failed(say("http.cannot_listen", {{"cause", describe_errno(wanted)}}));
  }
  ::listen(listener, SOMAXCONN);  // The library's backlog of 5 drops a burst of clients.
  return endpoint;
}

}  // namespace

Result<> serve_http(Handler& handler, const HttpOptions& options, const StopSignal& stop) {
  const HttpGuard guard(options.endpoint, options.token);
  httplib::Server server;
  server.new_task_queue = [] { return new httplib::ThreadPool(k_threads); };
  server.set_payload_max_length(k_max_message_bytes);
  // One request a connection. An idle one would hold a thread and delay a stop, and the unread body of a
  // refused request would be taken for the next.
  server.set_keep_alive_max_count(1);
  server.set_keep_alive_timeout(k_stall_seconds);  // Also the wait for a request's first byte.
  server.set_read_timeout(k_stall_seconds);
  server.set_write_timeout(k_stall_seconds);
  server.set_tcp_nodelay(true);
  route(server, handler, guard);
  TRY_ASSIGN(const Endpoint endpoint, bind(server, options.endpoint));
  TRY(options.on_listening(endpoint));

  std::future<bool> listening = std::async(std::launch::async, [&] {
    const bool is_clean = server.listen_after_bind();
    stop.raise();
    return is_clean;
  });
  stop.wait();
  handler.stop();
  // The library forgets a stop that comes before it runs.
  while (!server.is_running() && listening.wait_for(1ms) != std::future_status::ready) {
  }
  server.stop();
  return listening.get() ? Result<>() : failed(say("http.stopped", {{"url", endpoint.url()}}));
}

}  // namespace ptodiag::mcp
