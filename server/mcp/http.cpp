#include "mcp/http.hpp"

#include "mcp/connection.hpp"
#include "support/strings.hpp"

#include <fcntl.h>
#include <httplib.h>
#include <sys/socket.h>

#include <chrono>
#include <memory>

// Compiles with cpp-httplib 0.11 and 0.43 alike.

namespace ptodiag::mcp {
namespace {

using namespace std::chrono_literals;

/// A call keeps its thread. There are more than calls may run, so that a cancellation still gets in.
constexpr std::size_t k_threads = 96;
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

/// The library parses, routes and answers. Its own loop is not used, which gives any stranger a thread and,
/// in 0.11, all the memory that they ask for.
class HttpServer : public httplib::Server {
public:
  int listener() const { return svr_sock_; }

  /// One request a connection: the unread body of a refused request would be taken for the next.
  void answer(Connection& connection, const HttpGuard& guard) {
    process(*this, connection, [&](const httplib::Request& request) {
      if (!guard.check(head_of(request))) {
        connection.admit();
      }
    });
  }

private:
  template <typename Self>
  static void process(Self& self, Connection& connection,
                      const std::function<void(httplib::Request&)>& on_head) {
    bool is_closed = false;
    if constexpr (requires { self.process_request(connection, true, is_closed, on_head); }) {
      self.process_request(connection, true, is_closed, on_head);
    } else {
      self.process_request(connection, "", 0, "", 0, true, is_closed, on_head);
    }
  }
};

Result<Endpoint> bind(HttpServer& server, Endpoint endpoint) {
  // The default, SO_REUSEPORT, would let another process share the port and read tokens from it.
  server.set_socket_options([](int socket) {
    const int yes = 1;
    ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    ::fcntl(socket, F_SETFD, FD_CLOEXEC);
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
  ::listen(server.listener(), SOMAXCONN);  // The library's backlog of 5 drops a burst of clients.
  return endpoint;
}

}  // namespace

Result<> serve_http(Handler& handler, const HttpOptions& options, const StopSignal& stop) {
  const HttpGuard guard(options.endpoint, options.token);
  HttpServer server;
  server.set_payload_max_length(k_max_message_bytes);
  server.set_tcp_nodelay(true);
  route(server, handler, guard);
  TRY_ASSIGN(const Endpoint endpoint, bind(server, options.endpoint));
  const Descriptor listener(server.listener());
  TRY(options.on_listening(endpoint));

  httplib::ThreadPool threads(k_threads);
  run_lobby(listener.get(), stop, [&](Arrival arrival) {
    threads.enqueue([&, connection = std::make_shared<Connection>(std::move(arrival), stop)] {
      server.answer(*connection, guard);
      ::shutdown(connection->socket(), SHUT_RDWR);
    });
  });
  ::shutdown(listener.get(), SHUT_RDWR);
  handler.stop();
  threads.shutdown();
  return {};
}

}  // namespace ptodiag::mcp
