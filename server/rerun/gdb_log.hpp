#pragma once

#include "logs/record.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace ptodiag::rerun {

/// The moment at which a watched process went wrong for good.
struct FatalEvent {
  enum class Kind { thrown, signal, hang };
  Kind kind = Kind::signal;
  std::string signal;              ///< "SIGSEGV"
  std::vector<logs::Frame> stack;  ///< From the first frame that is not the C or C++ runtime's.
  int dump = 0;                    ///< The number of the graph written at that moment; 0 for none.
};

/// Reads what knowledge/probe/watch.gdb logged for one process. Nothing if it succeeded, or only exited with
/// an error status.
std::optional<FatalEvent> find_fatal_event(std::string_view log);

/// Whether gdb failed to call a function of the process, as an old one does on Intel processors with AMX.
bool could_not_call(std::string_view log);

}  // namespace ptodiag::rerun
