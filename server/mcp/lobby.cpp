#include "mcp/lobby.hpp"

#include "support/strings.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <deque>
#include <vector>

namespace ptodiag::mcp {
namespace {

constexpr std::size_t k_max_head_bytes = std::size_t{16} << 10U;
/// A quarter of the usual limit on open files.
constexpr std::size_t k_max_waiting = 256;

struct Waiting {
  Arrival arrival;  ///< Without a socket once it has left.
  std::chrono::steady_clock::time_point deadline;
};

void read_head(Arrival& arrival, const std::function<void(Arrival)>& serve) {
  std::array<char, k_max_head_bytes> block{};
  const ssize_t size = ::recv(arrival.socket.get(), block.data(), block.size() - arrival.bytes.size(), 0);
  if (size <= 0) {
    arrival = {};
    return;
  }
  arrival.bytes.append(block.data(), static_cast<std::size_t>(size));
  if (contains(arrival.bytes, "\r\n\r\n")) {
    serve(std::exchange(arrival, {}));
  } else if (arrival.bytes.size() == k_max_head_bytes) {
    constexpr std::string_view k_refusal =
        "HTTP/1.1 431 Request Header Fields Too Large\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";
    ::send(arrival.socket.get(), k_refusal.data(), k_refusal.size(), MSG_NOSIGNAL);
    arrival = {};
  }
}

}  // namespace

void run_lobby(int listener, const StopSignal& stop, const std::function<void(Arrival)>& serve) {
  constexpr int k_tick_milliseconds = 1000;
  constexpr int k_retry_milliseconds = 20;
  ::fcntl(listener, F_SETFL, O_NONBLOCK);
  std::deque<Waiting> waiting;
  while (!stop.wait(-1, 0)) {
    std::vector<pollfd> watched;
    watched.reserve(waiting.size() + 2);
    for (const Waiting& each : waiting) {
      watched.push_back({each.arrival.socket.get(), POLLIN, 0});
    }
    watched.push_back({stop.descriptor(), POLLIN, 0});
    watched.push_back({listener, POLLIN, 0});
    ::poll(watched.data(), watched.size(), waiting.empty() ? -1 : k_tick_milliseconds);

    for (std::size_t i = 0; i < waiting.size(); ++i) {
      if (watched[i].revents != 0) {
        read_head(waiting[i].arrival, serve);
      }
    }
    const auto now = std::chrono::steady_clock::now();
    std::erase_if(waiting, [&](const Waiting& each) { return !each.arrival.socket || each.deadline < now; });

    if (Descriptor socket(::accept4(listener, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC)); socket) {
      waiting.push_back({{std::move(socket)}, now + k_longest_stall});
    } else if (errno != EAGAIN) {
      stop.wait(-1, k_retry_milliseconds);  // Out of descriptors, most likely.
    }
    if (waiting.size() > k_max_waiting) {
      waiting.pop_front();
    }
  }
}

}  // namespace ptodiag::mcp
