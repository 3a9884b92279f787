#include "mcp/stdio.hpp"

#include "jobs/tasks.hpp"
#include "support/strings.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <mutex>

namespace ptodiag::mcp {
namespace {

constexpr std::chrono::seconds k_grace{3};

class LineServer {
public:
  LineServer(Handler& handler, int output, const StopSignal& stop)
      : m_handler(handler), m_output(output), m_stop(stop) {}
  ~LineServer() { m_handler.stop(); }

  void take(std::string_view bytes) {
    for (std::size_t end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n')) {
      extend_line(bytes.substr(0, end));
      end_line();
      bytes.remove_prefix(end + 1);
    }
    extend_line(bytes);
  }

  void end_input() {
    end_line();
    const auto deadline = std::chrono::steady_clock::now() + k_grace;
    while (!m_waiters.is_idle() && std::chrono::steady_clock::now() < deadline && !m_stop.wait(-1, 5)) {
    }
  }

private:
  /// Keeps one byte more than the limit, to remember that it was passed.
  void extend_line(std::string_view bytes) {
    m_line += bytes.substr(0, k_max_message_bytes + 1 - m_line.size());
  }

  void end_line() {
    const std::string line = std::exchange(m_line, {});
    if (line.size() > k_max_message_bytes) {
      send(m_handler.refusal(say("mcp.too_large", {{"limit", k_max_message_bytes}})));
    } else if (!trim(line).empty()) {
      deliver(m_handler.receive(line, nullptr));
    }
  }

  void deliver(Response response) {
    if (!response.await) {
      send(response.message);
      return;
    }
    m_waiters.launch([this, await = std::move(response.await)] {
      send(await({.notify = [this](std::string_view message) { send(message); }}));
    });
  }

  void send(std::string_view message) {
    const std::scoped_lock lock(m_output_mutex);
    if (!message.empty() && !write_all(m_output, std::string(message) + '\n')) {
      m_stop.raise();
    }
  }

  Handler& m_handler;
  int m_output;
  const StopSignal& m_stop;
  std::string m_line;
  std::mutex m_output_mutex;
  jobs::Tasks m_waiters;
};

}  // namespace

void serve_lines(Handler& handler, int input, int output, const StopSignal& stop) {
  LineServer server(handler, output, stop);
  std::array<char, 65536> buffer{};
  while (!stop.wait(input)) {
    const ssize_t size = ::read(input, buffer.data(), buffer.size());
    if (size > 0) {
      server.take({buffer.data(), static_cast<std::size_t>(size)});
    } else if (size == 0 || (errno != EINTR && errno != EAGAIN)) {
      server.end_input();
      return;
    }
  }
}

void serve_stdio(Handler& handler, const StopSignal& stop) {
  const Descriptor input(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
  const Descriptor output(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
  const Descriptor nothing(::open("/dev/null", O_RDONLY | O_CLOEXEC));
  if (input && output) {
    ::dup2(nothing.get(), STDIN_FILENO);
    ::dup2(STDERR_FILENO, STDOUT_FILENO);
    serve_lines(handler, input.get(), output.get(), stop);
  }
}

}  // namespace ptodiag::mcp
