#include "mcp/connection.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>

namespace ptodiag::mcp {

ssize_t Connection::read(char* bytes, std::size_t size) {
  if (is_readable()) {
    const std::size_t copied = m_arrival.bytes.copy(bytes, size, m_taken);
    m_taken += copied;
    return static_cast<ssize_t>(copied);
  }
  return m_is_admitted && wait_readable() ? ::recv(socket(), bytes, size, 0) : -1;
}

ssize_t Connection::write(const char* bytes, std::size_t size) {
  for (std::string_view rest(bytes, size); !rest.empty();) {
    const ssize_t sent = wait_writable() ? ::send(socket(), rest.data(), rest.size(), MSG_NOSIGNAL) : -1;
    if (sent < 0) {
      return -1;
    }
    rest.remove_prefix(static_cast<std::size_t>(sent));
  }
  return static_cast<ssize_t>(size);
}

bool Connection::wait_readable() const {
  return is_readable() || wait_for(POLLIN);
}

bool Connection::wait_writable() const {
  return wait_for(POLLOUT);
}

bool Connection::is_peer_alive() const {
  char next = 0;
  const ssize_t size = ::recv(socket(), &next, 1, MSG_PEEK);
  return size > 0 || (size < 0 && errno == EAGAIN);
}

bool Connection::wait_for(short event) const {
  const auto patience = static_cast<int>(m_is_admitted ? k_longest_stall.count() : 0);
  std::array<pollfd, 2> watched{{{socket(), event, 0}, {m_stop.descriptor(), POLLIN, 0}}};
  while (::poll(watched.data(), watched.size(), patience) < 0 && errno == EINTR) {
  }
  return watched[0].revents != 0;
}

}  // namespace ptodiag::mcp
