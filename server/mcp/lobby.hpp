#pragma once

// Where connections wait until their request's head is in. Anyone on the machine can get this far, so a
// connection here holds no thread, and little memory.

#include "mcp/transport.hpp"

#include <chrono>
#include <functional>
#include <string>

namespace ptodiag::mcp {

/// Less would drop a client on a machine that is busy compiling.
constexpr std::chrono::milliseconds k_longest_stall{20'000};

struct Arrival {
  Descriptor socket;  ///< Non-blocking.
  std::string bytes;  ///< What has been read from it.
};

/// Accepts connections until `stop` is raised, and gives `serve` each one whose head has come. It hangs up on
/// a head that is too long or too slow, and, when too many wait, on the oldest.
void run_lobby(int listener, const StopSignal& stop, const std::function<void(Arrival)>& serve);

}  // namespace ptodiag::mcp
