#include "process/session.hpp"

#include "support/lists.hpp"
#include "support/strings.hpp"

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
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <system_error>

namespace ptodiag::process {
namespace {

/// Reads a session's id, waits for the end of its input, which comes when ptodiag dies in whatever way, and
/// kills that session's process groups.
constexpr const char* k_guard_script = R"sh(
read -r session || exit
read -r _
kill -s KILL -- "-$session"
for stat in /proc/[0-9]*/stat; do
  read -r line <"$stat" && set -- ${line##*) } && [ "$4" = "$session" ] && kill -s KILL -- "-$3"
done
)sh";

// The next three functions run between fork and exec, so they make async-signal-safe calls only.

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
#ifdef SYS_close_range
  constexpr unsigned k_close_on_exec = 4;  // CLOSE_RANGE_CLOEXEC, from Linux 5.11.
  if (::syscall(SYS_close_range, 3U, ~0U, k_close_on_exec) == 0) {
    return;
  }
#endif
  constexpr int k_most_descriptors = 65536;
  for (int fd = 3; fd < k_most_descriptors; ++fd) {
    ::fcntl(fd, F_SETFD, FD_CLOEXEC);
  }
}

void announce_pid(int fd) {
  std::array<char, 16> line{};
  char* end = std::to_chars(line.data(), &line.back(), ::getpid()).ptr;
  *end++ = '\n';
  write_all(fd, {line.data(), end});
}

/// The child itself tells `guard` its id, so there is no moment at which it runs unguarded.
Result<pid_t> spawn(const Launch& launch, int input, int guard) {
  const Descriptor null(::open("/dev/null", O_RDWR | O_CLOEXEC));
  const auto prepare = [&](auto& executor) {
    ::setsid();
    if (guard >= 0) {
      announce_pid(guard);
    }
    int target = STDIN_FILENO;
    for (const int fd : {input, launch.out, launch.err}) {
      ::dup2(fd >= 0 ? fd : null.get(), target);
      ::fcntl(target++, F_SETFD, 0);
    }
    restore_signals();
    close_strays_on_exec();
    if (!launch.cwd.empty() && ::chdir(launch.cwd.c_str()) != 0) {
      executor.set_error(std::error_code(errno, std::system_category()), "chdir");
      ::_exit(EXIT_FAILURE);
    }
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

bool is_zombie(const fs::path& process_folder) {
  const Descriptor stat(::open((process_folder / "stat").c_str(), O_RDONLY | O_CLOEXEC));
  const std::string line = read_part(stat, 0, 256);
  const std::size_t name_end = line.rfind(')');
  return name_end == std::string::npos || line.compare(name_end, 3, ") Z") == 0;
}

void kill_and_reap(pid_t child) {
  if (child > 0) {
    ::kill(child, SIGKILL);
    while (::waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
    }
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

Result<std::unique_ptr<Session>> Session::start(const Launch& launch) {
  std::signal(SIGCHLD, SIG_DFL);  // Had our parent left it ignored, no exit status would be kept.
  auto session = std::make_unique<Session>();
  TRY_ASSIGN(Pipe lifeline, Pipe::open());
  session->m_lifeline = std::move(lifeline.writer);
  const Launch guard{.argv = {"/bin/sh", "-c", k_guard_script}, .environment = {{"LC_ALL", "C"}}};
  TRY_ASSIGN(session->m_guard, spawn(guard, lifeline.reader.get(), -1));
  TRY_ASSIGN(session->m_leader, spawn(launch, -1, session->m_lifeline.get()));
  return session;
}

Session::~Session() {
  if (m_leader > 0) {
    signal_all(SIGKILL);
  }
  kill_and_reap(m_guard);
  kill_and_reap(m_leader);
}

std::optional<Session::Exit> Session::leader_exit() const {
  siginfo_t info{};
  if (::waitid(P_PID, static_cast<id_t>(m_leader), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
      info.si_pid == 0) {
    return std::nullopt;
  }
  return Exit{.is_signal = info.si_code != CLD_EXITED, .number = info.si_status};
}

void Session::signal_all(int signal) const {
  std::vector<pid_t> groups{m_leader};
  for (const pid_t member : members()) {
    if (const pid_t group = ::getpgid(member); group > 0) {
      add_once(groups, group);
    }
  }
  for (const pid_t group : groups) {
    ::killpg(group, signal);
  }
}

std::vector<pid_t> Session::members() const {
  std::vector<pid_t> alive;
  for (const fs::directory_entry& entry : list_folder("/proc")) {
    const auto pid = parse_integer<pid_t>(entry.path().filename().native());
    if (pid && ::getsid(*pid) == m_leader && !is_zombie(entry.path())) {
      alive.push_back(*pid);
    }
  }
  return alive;
}

}  // namespace ptodiag::process
