#include "mcp/transport.hpp"

#include <poll.h>
#include <sys/eventfd.h>

#include <array>
#include <cerrno>

namespace ptodiag::mcp {

StopSignal::StopSignal() : m_event(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {}

void StopSignal::raise() const {
  ::eventfd_write(m_event.get(), 1);
}

bool StopSignal::wait(int other, int milliseconds) const {
  std::array<pollfd, 2> watched{{{m_event.get(), POLLIN, 0}, {other, POLLIN, 0}}};
  while (::poll(watched.data(), watched.size(), milliseconds) < 0 && errno == EINTR) {
  }
  return watched[0].revents != 0;
}

}  // namespace ptodiag::mcp
