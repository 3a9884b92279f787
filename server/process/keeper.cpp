#include "process/keeper.hpp"

#include "process/procfs.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>

// The keeper is a fork of a process with threads, so it makes async-signal-safe calls only.

namespace ptodiag::process {
namespace {

constexpr const char* k_keeper_name = "run-keeper";
constexpr int k_kill_round_ms = 20;
/// A process that is stuck in a driver, or that became root, must not hold up the caller for ever.
constexpr int k_most_idle_kill_rounds = 150;

/// So that a `pkill -9 ptodiag` leaves the keeper to do its job.
void take_own_name() {
  ::prctl(PR_SET_NAME, k_keeper_name);
  std::memset(program_invocation_name, '-', std::strlen(program_invocation_name));
}

/// The others would keep ptodiag's locks, sockets and pipes open.
void close_all_but(int kept) {
  const Descriptor folder(::open("/proc/self/fd", O_RDONLY | O_DIRECTORY));
  for_each_number_in(folder, [&](int fd) {
    if (fd != kept && fd != folder.get()) {
      ::close(fd);
    }
  });
}

/// Returns whether any child is left.
bool reap(pid_t command, int line) {
  int status = 0;
  pid_t ended = 0;
  while ((ended = ::waitpid(-1, &status, WNOHANG | __WALL)) > 0) {
    if (ended == command) {
      ::send(line, &status, sizeof status, MSG_NOSIGNAL);
    }
  }
  return ended == 0;
}

/// A child's id cannot pass to a stranger before we reap it. Its own children are ours in the next round.
void kill_children() {
  for_each_process([self = ::getpid()](const ProcessStatus& process) {
    if (process.parent == self) {
      ::kill(process.pid, SIGKILL);
    }
  });
}

[[noreturn]] void keep(pid_t command, int line) {
  close_all_but(line);
  sigset_t child_ended;
  ::sigemptyset(&child_ended);
  ::sigaddset(&child_ended, SIGCHLD);
  std::array<pollfd, 2> awaited{
      {{.fd = ::signalfd(-1, &child_ended, SFD_NONBLOCK), .events = POLLIN}, {.fd = line, .events = POLLIN}}};
  auto& [children, caller] = awaited;
  for (int idle_rounds = 0; idle_rounds < k_most_idle_kill_rounds && reap(command, line);) {
    const bool is_killing = caller.fd < 0;
    if (is_killing) {
      kill_children();
    }
    ::poll(awaited.data(), awaited.size(), is_killing ? k_kill_round_ms : -1);
    signalfd_siginfo signal{};
    idle_rounds += static_cast<int>(::read(children.fd, &signal, sizeof signal) < 0);
    if (caller.revents != 0) {
      caller.fd = -1;
    }
  }
  ::_exit(0);
}

}  // namespace

bool fork_under_keeper(int line) {
  sigset_t all;
  ::sigfillset(&all);
  ::sigprocmask(SIG_SETMASK, &all, nullptr);
  ::setsid();
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  take_own_name();
  const pid_t command = ::fork();
  if (command > 0) {
    keep(command, line);
  }
  return command == 0 && ::setpgid(0, 0) == 0;  // A script's `kill -9 0` must not reach the keeper.
}

bool is_inside_a_run() {
  for (auto above = ProcessStatus::of(::getppid()); above; above = ProcessStatus::of(above->parent)) {
    std::string name;
    if (std::ifstream("/proc/" + std::to_string(above->pid) + "/comm") >> name && name == k_keeper_name) {
      return true;
    }
  }
  return false;
}

}  // namespace ptodiag::process
