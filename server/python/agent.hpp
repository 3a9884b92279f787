#pragma once

#include "process/command.hpp"
#include "support/context.hpp"
#include "support/files.hpp"

#include <atomic>
#include <map>
#include <memory>
#include <string>
#include <thread>
#include <vector>

// The way into the user's process. server/agent/ is what runs there, and docs/agent.md describes it.

namespace ptodiag::python {

/// Changed files that a run sees in place of the originals, which it leaves alone. Make one for each run.
class Overlay {
public:
  /// `contents` is by the path of the original. `folder` must be new.
  static Result<Overlay> create(const fs::path& folder, const std::map<fs::path, std::string>& contents);

  const fs::path& folder() const { return m_folder; }
  /// The originals whose changed content no process has read. A run that leaves any proves nothing about
  /// them: `python -I`, for one, loads no agent.
  std::vector<fs::path> unread() const;

private:
  fs::path m_folder;
  std::vector<fs::path> m_originals;
};

/// A Python that has imported torch, and runs a command's programs in forks of itself. It ends with this
/// object. A program that it does not suit, or that comes after its end, starts by itself as usual.
class WarmServer {
public:
  /// Returns once it takes programs; they wait for its imports. `home` is Store::home().
  static Result<std::unique_ptr<WarmServer>> start(const process::Command& command, const fs::path& home,
                                                   const Context& context);

  explicit WarmServer(fs::path folder) : m_folder(std::move(folder)) {}
  WarmServer(const WarmServer&) = delete;
  WarmServer& operator=(const WarmServer&) = delete;
  ~WarmServer();

  fs::path socket() const { return m_folder / "socket"; }

private:
  fs::path m_folder;
  Context m_lifetime;
  std::atomic<bool> m_has_ended = false;
  std::thread m_thread;
};

/// Many versions of a program, to be tried in forks of one run. It ends at the first that passes.
struct Screen {
  std::vector<std::pair<fs::path, std::string>> variations;  ///< Each is a file, and what it then holds.
  std::string test;                                          ///< The one to run first.
  int seconds = 0;                                           ///< After which no more are begun.

  /// `folder` must be new. Screened::read() gets the results from it.
  Result<> write(const fs::path& folder) const;
};

/// What the agent does in one run.
struct AgentTasks {
  fs::path trace;  ///< A new folder to observe into, for Trace::read(). Empty for none.
  const Overlay* overlay = nullptr;
  const WarmServer* server = nullptr;
  bool is_quick = false;  ///< Compiles each kernel, and skips the simulator's cost model.
  fs::path calculator;    ///< The verifier's library, to compute each kernel on the CPU. Empty for none.
  fs::path screen;        ///< A written Screen, all of whose files the overlay holds. Empty for none.
};

/// The same command, with each of its Python processes loading the agent, which is written under `home`.
Result<process::Command> with_agent(process::Command command, const AgentTasks& tasks, const fs::path& home,
                                    const Context& context);

}  // namespace ptodiag::python
