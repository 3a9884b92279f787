#pragma once

#include "process/inheritance.hpp"
#include "support/enums.hpp"
#include "support/environment.hpp"
#include "support/text.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace ptodiag::process {

/// Something to run: `argv` as it is, or else `shell` through bash.
struct Command {
  std::vector<std::string> argv;
  std::string shell;
  std::string cwd;
  Environment env;          ///< Added to `inherited`, and winning over what `setup` exports.
  std::string setup;        ///< A script to source first, such as CANN's set_env.sh.
  int timeout_seconds = 0;  ///< 0 for none.
  Inheritance inherited;

  bool empty() const { return argv.empty() && shell.empty(); }
  /// Another command in the same surroundings: folder, variables and set-up script.
  Command beside(std::vector<std::string> words) const;
  /// As a person would type it.
  std::string str() const;
  /// Short, and without secrets: for progress reports.
  std::string brief() const;
};

enum class Ending { exited, signalled, timed_out, interrupted, memory_limit, disk_limit };
constexpr auto enum_names(Ending) {
  return names("exited", "signalled", "timed-out", "interrupted", "memory-limit", "disk-limit");
}

/// Statuses as a shell reports them.
constexpr int k_timeout_status = 124;
constexpr int k_limit_status = 125;
constexpr int k_signal_base = 128;  ///< Plus the signal.

struct Outcome {
  Ending ending = Ending::exited;
  int status = 0;
  double seconds = 0;
  std::uint64_t bytes_used = 0;  ///< Of the memory or the disk whose limit stopped it.

  bool succeeded() const { return ending == Ending::exited && status == 0; }
  bool hit_limit() const { return ending == Ending::memory_limit || ending == Ending::disk_limit; }
  /// We cut it short, so its end shows neither a crash nor a hang.
  bool was_stopped() const { return ending == Ending::interrupted || hit_limit(); }
  /// Which limit stopped it, and how to raise that. Empty unless hit_limit().
  Text limit_notice() const;
};

}  // namespace ptodiag::process
