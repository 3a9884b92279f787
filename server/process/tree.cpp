#include "process/tree.hpp"

#include "process/keeper.hpp"
#include "process/procfs.hpp"

#define BOOST_PROCESS_USE_STD_FS
#if __has_include(<boost/process/v1/child.hpp>)
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/env.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
namespace bp = boost::process;
#endif

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <map>
#include <system_error>

namespace ptodiag::process {
namespace {

// The next two functions run between fork and exec, so they make async-signal-safe calls only.

void restore_signals() {
  for (int signal = 1; signal < NSIG; ++signal) {
    std::signal(signal, SIG_DFL);
  }
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
}

/// They are marked, not closed: Boost reports a failed exec through one of them.
void close_strays_on_exec() {
  for_each_number_in(Descriptor(::open("/proc/self/fd", O_RDONLY | O_DIRECTORY)),
                     [](int fd) { ::fcntl(fd, F_SETFD, fd > STDERR_FILENO ? FD_CLOEXEC : 0); });
}

/// Returns the keeper's id.
Result<pid_t> spawn(const Launch& launch, int line) {
  const Descriptor null(::open("/dev/null", O_RDWR | O_CLOEXEC));
  const auto prepare = [&](auto& executor) {
    if (!fork_under_keeper(line) || (!launch.cwd.empty() && ::chdir(launch.cwd.c_str()) != 0)) {
      executor.set_error(std::error_code(errno, std::system_category()), "start");
      ::_exit(EXIT_FAILURE);
    }
    int target = STDIN_FILENO;
    for (const int fd : {null.get(), launch.out, launch.err}) {
      ::dup2(fd >= 0 ? fd : null.get(), target++);
    }
    restore_signals();
    close_strays_on_exec();
  };
  bp::environment environment;
  for (const auto& [name, value] : launch.environment) {
    environment.set(name, value);
  }
  try {
    bp::child child(bp::exe = launch.argv.front(),
                    bp::args = std::vector(launch.argv.begin() + 1, launch.argv.end()), environment,
                    bp::extend::on_exec_setup = prepare);
    child.detach();  // Boost's timed waits swap the SIGCHLD handler, which is unsafe with threads.
    return child.id();
  } catch (const std::system_error& error) {
    return bad_input(
        say("process.cannot_start", {{"program", launch.argv.front()}, {"reason", error.code().message()}}));
  }
}

}  // namespace

Result<Pipe> Pipe::open() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
    return failed(describe_errno("pipe"));
  }
  return Pipe{Descriptor(ends[0]), Descriptor(ends[1])};
}

Result<std::unique_ptr<ProcessTree>> ProcessTree::start(const Launch& launch) {
  std::signal(SIGCHLD, SIG_DFL);  // Had our parent left it ignored, no exit status would be kept.
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return failed(describe_errno("socketpair"));
  }
  auto tree = std::make_unique<ProcessTree>();
  tree->m_line = Descriptor(ends[0]);
  const Descriptor keepers_end(ends[1]);
  TRY_ASSIGN(tree->m_keeper, spawn(launch, keepers_end.get()));
  return tree;
}

ProcessTree::~ProcessTree() {
  if (m_keeper <= 0) {
    return;
  }
  ::shutdown(m_line.get(), SHUT_RDWR);
  siginfo_t ending{};
  while (::waitid(P_PID, static_cast<id_t>(m_keeper), &ending, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
  }
  if (ending.si_code != CLD_EXITED) {
    signal_all(SIGKILL);  // The keeper was killed, and left its session to us.
  }
  ::waitpid(m_keeper, nullptr, 0);
}

void ProcessTree::read_news() {
  int status = 0;
  const ssize_t count = ::recv(m_line.get(), &status, sizeof status, MSG_DONTWAIT);
  m_is_empty = count == 0;
  if (!m_wait_status && count >= 0) {
    m_wait_status = m_is_empty ? SIGKILL : status;
  }
}

std::optional<int> ProcessTree::wait_status() {
  read_news();
  return m_wait_status;
}

bool ProcessTree::is_empty() {
  read_news();
  return m_is_empty;
}

std::vector<pid_t> ProcessTree::members() const {
  std::vector<pid_t> found;
  std::multimap<pid_t, pid_t> children;  // Of those in other sessions.
  for_each_process([&](const ProcessStatus& process) {
    if (process.parent != m_keeper && process.session != m_keeper) {
      children.emplace(process.parent, process.pid);
    } else if (process.pid != m_keeper) {
      found.push_back(process.pid);
    }
  });
  for (std::size_t i = 0; i < found.size(); ++i) {
    while (const auto child = children.extract(found[i])) {
      found.push_back(child.mapped());
    }
  }
  return found;
}

void ProcessTree::signal_all(int signal) const {
  for (const pid_t member : members()) {
    ::kill(member, signal);
  }
}

}  // namespace ptodiag::process
