#include "process/run.hpp"

#include "process/meter.hpp"
#include "process/scrub.hpp"
#include "process/tree.hpp"
#include "support/encoding.hpp"
#include "support/strings.hpp"

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <functional>
#include <vector>

namespace ptodiag::process {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Sink = std::function<bool(std::string_view)>;  ///< False when it can take no more.

constexpr auto k_report_interval = 2s;
constexpr auto k_time_to_flush = 500ms;  ///< For what the command left running, such as a tee.
constexpr auto k_time_to_terminate = 2s;
constexpr int k_setup_timeout_seconds = 120;

/// Prints the environment after sourcing $1. Status 1 is no failure: it is what a final `[ -d x ] && y`
/// leaves.
constexpr const char* k_setup_script =
    R"(script=$1; shift; . "$script" >&2; [ $? -le 1 ] && /usr/bin/env -0)";

/// Carries a child's output to sinks. The child never gets a file itself: `echo >/dev/stderr` would empty it.
class Relay {
public:
  /// Returns the end to write to.
  Result<Descriptor> add(Sink sink) {
    TRY_ASSIGN(Pipe pipe, Pipe::open());
    m_polled.push_back({.fd = pipe.reader.get(), .events = POLLIN});
    m_streams.push_back({std::move(pipe.reader), std::move(sink)});
    return std::move(pipe.writer);
  }

  /// Makes pump() return as soon as `fd` is readable. Call it after the last add().
  void wake_on(int fd) { m_polled.push_back({.fd = fd, .events = POLLIN}); }

  std::uint64_t bytes_carried() const { return m_bytes_carried; }
  bool is_blocked() const { return m_is_blocked; }

  /// Waits briefly for output, and returns whether any stream had some.
  bool pump(std::chrono::milliseconds patience = 25ms) {
    const std::uint64_t before = m_bytes_carried;
    if (::poll(m_polled.data(), m_polled.size(), static_cast<int>(patience.count())) <= 0) {
      return false;
    }
    for (std::size_t i = 0; i < m_streams.size(); ++i) {
      if (m_polled[i].revents == 0) {
        continue;
      }
      if (const ssize_t count = ::read(m_polled[i].fd, m_buffer.data(), m_buffer.size()); count > 0) {
        m_is_blocked |= !m_streams[i].sink({m_buffer.data(), static_cast<std::size_t>(count)});
        m_bytes_carried += static_cast<std::uint64_t>(count);
      } else if (count == 0) {
        m_polled[i].fd = -1;
      }
    }
    return m_bytes_carried > before;
  }

  void pump_until(Clock::duration limit, const std::function<bool()>& is_done) {
    for (const auto deadline = Clock::now() + limit; !is_done() && Clock::now() < deadline;) {
      pump();
    }
  }

  /// Takes what the pipes still hold.
  void drain() {
    for (const auto deadline = Clock::now() + k_time_to_flush; pump(0ms) && Clock::now() < deadline;) {
    }
  }

private:
  struct Stream {
    Descriptor reader;
    Sink sink;
  };
  std::vector<Stream> m_streams;
  std::vector<pollfd> m_polled;
  std::uint64_t m_bytes_carried = 0;
  bool m_is_blocked = false;
  std::vector<char> m_buffer = std::vector<char>(std::size_t{64} << 10U);
};

Result<Launch> prepare(const Command& command, const Context& context) {
  TRY(context.check());
  if (command.empty()) {
    return bad_input(say("process.no_command"));
  }
  if (!command.cwd.empty() && !is_folder(command.cwd)) {
    return bad_input(say("process.no_folder", {{"path", command.cwd}}));
  }
  Launch launch{.argv = command.argv, .cwd = command.cwd};
  TRY_ASSIGN(launch.environment, environment_of(command, context));
  if (command.argv.empty()) {
    launch.argv = {find_program("bash").value_or("/bin/bash"), "-c", command.shell};
  }
  const auto program = find_program(launch.argv.front(), launch.environment, launch.cwd);
  if (!program) {
    const bool is_path = contains(launch.argv.front(), "/");
    return bad_input(say(is_path ? "process.not_executable" : "process.not_on_path",
                         {{"program", launch.argv.front()}, {"path", launch.environment["PATH"]}}));
  }
  launch.argv.front() = *program;
  return launch;
}

Outcome wait_for(ProcessTree& tree, Relay& relay, Meter& meter, const Command& command,
                 const Context& context, const RunOptions& options) {
  const auto start = Clock::now();
  for (Clock::duration next_report = k_report_interval;; relay.pump()) {
    const Clock::duration elapsed = Clock::now() - start;
    const double seconds = std::chrono::duration<double>(elapsed).count();
    if (const auto status = tree.wait_status()) {
      return WIFSIGNALED(*status) ? Outcome{Ending::signalled, k_signal_base + WTERMSIG(*status), seconds}
                                  : Outcome{Ending::exited, WEXITSTATUS(*status), seconds};
    }
    if (const auto excess = meter.check(tree, relay.bytes_carried())) {
      return {excess->ending, k_limit_status, seconds, excess->bytes};
    }
    if (context.stop_requested() || relay.is_blocked()) {
      return {Ending::interrupted, k_signal_base + SIGINT, seconds};
    }
    if (command.timeout_seconds > 0 && seconds >= command.timeout_seconds) {
      return {Ending::timed_out, k_timeout_status, seconds};
    }
    if (elapsed >= next_report) {
      const Text label = options.label.empty() ? command.brief() : options.label;
      context.report(
          sentences({say("process.running", {{"label", label}, {"seconds", static_cast<int>(seconds)}}),
                     options.status ? options.status() : Text()}));
      next_report += k_report_interval;
    }
  }
}

/// Gives what still runs the time that `outcome` allows it.
void wind_down(ProcessTree& tree, Relay& relay, const Outcome& outcome, const Context& context,
               const RunOptions& options) {
  const auto is_empty = [&] { return tree.is_empty(); };
  if (tree.wait_status()) {
    relay.pump_until(k_time_to_flush, is_empty);
  } else if (outcome.ending == Ending::timed_out) {
    const auto is_over = [&] { return tree.wait_status() || context.stop_requested(); };
    for (auto left = options.last_words; left > 0s && !is_over(); --left) {
      tree.signal_all(SIGURG);  // Each second, as the debugger may still be starting.
      relay.pump_until(1s, is_over);
    }
  }
  if (!is_empty() && !outcome.hit_limit()) {
    tree.signal_all(SIGTERM);
    relay.pump_until(k_time_to_terminate, is_empty);
  }
  if (!is_empty()) {
    tree.signal_all(SIGKILL);
  }
}

/// Without `err`, both streams go to `out` in the order they were written.
Result<Outcome> execute(const Command& command, Launch launch, const Sink& out, const Sink& err,
                        const Context& context, const RunOptions& options) {
  TRY_ASSIGN(const Limits limits, options.limits.or_users(launch.environment));
  Meter meter(limits, options.folder);
  Relay relay;
  std::unique_ptr<ProcessTree> tree;
  {
    TRY_ASSIGN(const Descriptor out_end, relay.add(out));
    TRY_ASSIGN(const Descriptor err_end, err ? relay.add(err) : Descriptor());
    launch.out = out_end.get();
    launch.err = err ? err_end.get() : out_end.get();
    TRY_ASSIGN(tree, ProcessTree::start(launch));
  }
  relay.wake_on(tree->news());
  const Outcome outcome = wait_for(*tree, relay, meter, command, context, options);
  wind_down(*tree, relay, outcome, context, options);
  relay.drain();
  return outcome;
}

Result<Environment> exported_by_setup(const Command& command, const Context& context) {
  const fs::path script = absolute_path(fs::path(command.cwd) / command.setup);
  if (!is_file(script)) {
    return bad_input(say("process.no_setup", {{"path", script.string()}}));
  }
  const Command sourcing{
      .argv = {find_program("bash").value_or("/bin/bash"), "-c", k_setup_script, "bash", script},
      .cwd = command.cwd,
      .env = command.env,
      .timeout_seconds = k_setup_timeout_seconds,
      .inherited = command.inherited};
  TRY_ASSIGN(const Captured sourced, capture(sourcing, context));
  TRY(context.check());
  if (!sourced.outcome.succeeded() || sourced.out.empty()) {
    return bad_input(say("process.setup_failed", {{"path", script.string()},
                                                  {"output", shorten(printable(trim(sourced.err)), 600)}}));
  }
  Environment exported;
  for (const std::string_view assignment : split(sourced.out, '\0')) {
    add_assignment(exported, assignment);
  }
  return exported;
}

}  // namespace

Result<Outcome> run(const Command& command, const fs::path& output, const Context& context,
                    const RunOptions& options) {
  TRY_ASSIGN(Launch launch, prepare(command, context));
  Redactor redact;
  redact.learn(launch.environment);
  redact.learn(command.str());
  TRY_ASSIGN(ScrubbedOutput file, ScrubbedOutput::create(output, redact));
  const Sink append = [&](std::string_view bytes) { return file.append(bytes); };
  TRY_ASSIGN(const Outcome outcome, execute(command, std::move(launch), append, {}, context, options));
  TRY(file.finish());
  TRY(scrub_folder(options.folder, redact));
  return outcome;
}

Result<Captured> capture(const Command& command, const Context& context, std::size_t max_bytes) {
  Captured captured;
  const auto into = [&](std::string& kept) -> Sink {
    return [&kept, max_bytes](std::string_view bytes) {
      kept += bytes.substr(0, max_bytes - kept.size());
      return true;
    };
  };
  TRY_ASSIGN(Launch launch, prepare(command, context));
  TRY_ASSIGN(captured.outcome,
             execute(command, std::move(launch), into(captured.out), into(captured.err), context, {}));
  return captured;
}

Result<Environment> environment_of(const Command& command, const Context& context) {
  TRY_ASSIGN(Environment inherited,
             command.setup.empty() ? command.inherited.restored() : exported_by_setup(command, context));
  Environment variables = command.env;
  if (!command.cwd.empty()) {
    variables.emplace("PWD", absolute_path(command.cwd));
  }
  variables.merge(inherited);
  variables.erase("PTODIAG_TOKEN");
  return variables;
}

std::optional<fs::path> find_program(const std::string& name, const Environment& environment,
                                     const fs::path& cwd) {
  const auto path = environment.find("PATH");
  std::string folders = path == environment.end() ? "/usr/local/bin:/usr/bin:/bin" : path->second;
  if (contains(name, "/")) {
    folders = ".";
  }
  for (const std::string_view folder : split(folders, ':')) {
    fs::path candidate = absolute_path(cwd / folder / name);
    if (is_file(candidate) && ::access(candidate.c_str(), X_OK) == 0) {
      return candidate;
    }
  }
  return std::nullopt;
}

}  // namespace ptodiag::process
