#pragma once

#include "process/command.hpp"
#include "process/limits.hpp"
#include "support/context.hpp"
#include "support/files.hpp"

#include <chrono>
#include <optional>
#include <string>

// A command runs in a session of its own, with stdin from /dev/null, default signal handling, none of our
// descriptors, and no PTODIAG_TOKEN. Nothing that it starts outlives the call, even if ptodiag is killed. A
// timeout or a stop request sends SIGTERM and then SIGKILL, a limit only SIGKILL, and each is an Outcome;
// only a command that could not be started is an error. Safe to call from many threads.

namespace ptodiag::process {

struct RunOptions {
  /// Names the work in progress reports. Left empty, it is the command line.
  Text label;
  /// Says more in each of those.
  std::function<Text()> status;
  /// When not zero, a timeout first sends SIGURG and gives the command this long to finish. Programs ignore
  /// that signal, but a debugger sees it, and can use the time to print a stack.
  std::chrono::seconds last_words{0};
  /// Where the run writes its logs and dumps. It counts against the disk limit, as the output always does.
  fs::path folder;
  Limits limits;
};

/// Streams stdout and stderr, as they come, into `output`, which is replaced. The secrets in the command and
/// its environment are taken out of that file and of those in `options.folder`.
Result<Outcome> run(const Command& command, const fs::path& output, const Context& context,
                    const RunOptions& options = {});

struct Captured {
  Outcome outcome;
  std::string out;
  std::string err;
};

/// For small helpers. Keeps the first `max_bytes` of each stream.
Result<Captured> capture(const Command& command, const Context& context,
                         std::size_t max_bytes = std::size_t{1} << 20U);

/// The variables that `command` would get: those it inherits, then what its set-up script exports, then its
/// own.
Result<Environment> environment_of(const Command& command, const Context& context);

/// The executable that a shell would run for `name`, with symbolic links left as they are.
std::optional<fs::path> find_program(const std::string& name,
                                     const Environment& environment = current_environment(),
                                     const fs::path& cwd = {});

}  // namespace ptodiag::process
