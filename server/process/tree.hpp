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

/// A command and all its descendants. Neither a process group nor a session would hold them: ninja and gdb
/// start new groups, and PyPTO's build_ci.py new sessions.
class ProcessTree {
public:
  static Result<std::unique_ptr<ProcessTree>> start(const Launch& launch);

  ProcessTree() = default;
  ProcessTree(const ProcessTree&) = delete;
  ProcessTree& operator=(const ProcessTree&) = delete;
  /// Kills whatever is left.
  ~ProcessTree();

  /// Readable when the answer of wait_status() or is_empty() is about to change.
  int news() const { return m_line.get(); }

  /// How the command itself ended, as waitpid() gives it; nothing while it runs.
  std::optional<int> wait_status();
  bool is_empty();

  std::vector<pid_t> members() const;
  void signal_all(int signal) const;

private:
  void read_news();

  pid_t m_keeper = 0;  ///< Reaped last, so that its id cannot pass to a stranger.
  Descriptor m_line;   ///< To the keeper.
  std::optional<int> m_wait_status;
  bool m_is_empty = false;
};

}  // namespace ptodiag::process
