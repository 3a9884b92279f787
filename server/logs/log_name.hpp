#pragma once

#include "support/files.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ptodiag::logs {

/// What the name of a log (<prefix>-<pid>_<time>.log) or of an output folder (output_<time>_<pid>) tells.
struct LogName {
  std::string prefix;  ///< "pypto-log", "pypto-simulation", "plog", "device" or "output".
  int pid = 0;
  std::string started;  ///< "2026-03-16 10:02:24.711", which sorts in time order.

  static std::optional<LogName> of(const fs::path& path);

  bool is_log() const { return prefix != "output"; }
  bool has_writer_of(const LogName& other) const { return pid == other.pid && prefix == other.prefix; }
};

}  // namespace ptodiag::logs
