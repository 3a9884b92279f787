#pragma once

#include "support/environment.hpp"
#include "support/files.hpp"

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ptodiag::process {

struct Pipe {
  Descriptor reader;
  Descriptor writer;

  static Result<Pipe> open();
};

struct Launch {
  std::vector<std::string> argv;  ///< The first is the executable's path.
  Environment environment;
  fs::path cwd;
  int out = -1;  ///< -1 for /dev/null.
  int err = -1;
};

/// A child process and all that it starts. A process group would not hold them: timeout, ninja and gdb each
/// put their children into a new one.
class Session {
public:
  static Result<std::unique_ptr<Session>> start(const Launch& launch);

  Session() = default;
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  /// Kills whatever is left.
  ~Session();

  struct Exit {
    bool is_signal = false;
    int number = 0;
  };
  /// How the first process ended; nothing while it runs.
  std::optional<Exit> leader_exit() const;

  bool is_empty() const { return members().empty(); }
  void signal_all(int signal) const;

private:
  std::vector<pid_t> members() const;

  pid_t m_leader = 0;  ///< Reaped last, so that its id cannot pass to a stranger.
  pid_t m_guard = 0;
  Descriptor m_lifeline;  ///< The guard kills the session when this closes.
};

}  // namespace ptodiag::process
