#pragma once

#include "mcp/lobby.hpp"

#include <httplib.h>

namespace ptodiag::mcp {

// NOLINTBEGIN(modernize-use-override): which of these are virtual depends on cpp-httplib's version.

/// One client's socket, as cpp-httplib reads and writes it. No wait outlasts a stall or a stop.
class Connection final : public httplib::Stream {
public:
  Connection(Arrival arrival, const StopSignal& stop) : m_arrival(std::move(arrival)), m_stop(stop) {}

  /// Until this is called, only what came with the head can be read, and nothing is waited for.
  void admit() { m_is_admitted = true; }

  ssize_t read(char* bytes, std::size_t size);
  ssize_t write(const char* bytes, std::size_t size);

  bool is_readable() const { return m_taken < m_arrival.bytes.size(); }
  bool wait_readable() const;
  bool wait_writable() const;
  bool is_peer_alive() const;
  bool is_writable() const { return is_peer_alive(); }

  socket_t socket() const { return m_arrival.socket.get(); }
  // Of no use to this server.
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  std::time_t duration() const { return 0; }  // NOLINT(readability-convert-member-functions-to-static)

private:
  bool wait_for(short event) const;

  Arrival m_arrival;
  const StopSignal& m_stop;
  std::size_t m_taken = 0;
  bool m_is_admitted = false;
};

// NOLINTEND(modernize-use-override)

}  // namespace ptodiag::mcp
