#include "rerun/debugger.hpp"

#include "rerun/gdb_log.hpp"
#include "rerun/interpreter.hpp"
#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/resources.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::rerun {
namespace {

#if defined(__aarch64__)
constexpr const char* k_second_argument = "$x1";
#else
constexpr const char* k_second_argument = "$rsi";
#endif
constexpr std::chrono::seconds k_time_for_a_stack{60};

/// A command's own `timeout 20` would end gdb before it could look, so it becomes the attempt's limit.
void take_over_timeout(process::Command& command) {
  static const Pattern limit(R"(\Atimeout (?:-[sk] \S+ |-\S+ )*(\d{1,6})([sm]?) +)");
  if (const auto match = limit.search(command.shell)) {
    const int seconds = match->integer(1) * ((*match)[2] == "m" ? 60 : 1);
    command.timeout_seconds = command.timeout_seconds > 0 ? command.timeout_seconds : seconds;
    command.shell.erase(0, (*match)[0].size());
  }
}

/// gdb follows an exec but not a fork. So it goes in front of Python where the line starts Python itself.
/// Otherwise it goes in front of the whole line, and stand-ins on PATH give a gdb to each Python started
/// below.
Result<> put_under_gdb(process::Command& command, const fs::path& gdb, const fs::path& folder) {
  TRY(write_file(folder / "watch.gdb", replace_all(resource("knowledge/probe/watch.gdb").content,
                                                   "{second_argument}", k_second_argument)));
  std::vector<std::string> launchers{"ptodiag-gdb"};
  if (const auto python = find_python_word(command.shell); python && python->starts_command) {
    command.shell.insert(python->offset, shell_line({folder / "bin/ptodiag-gdb"}) + " ");
  } else {
    command.argv = {folder / "bin/ptodiag-gdb", "bash", "-c", command.shell};
    std::ranges::copy_if(
        std::vector<std::string>{"python", "python3", "pytest"}, std::back_inserter(launchers),
        [&](const auto& name) { return process::find_program(name, command.env).has_value(); });
  }
  for (const std::string& name : launchers) {
    TRY(write_file(folder / "bin" / name, resource("knowledge/probe/launcher.sh").content));
    std::error_code ignored;  // Starting it will tell.
    fs::permissions(folder / "bin" / name, fs::perms::owner_all, ignored);
  }
  command.env["PATH"] = (folder / "bin").string() + ":" + command.env["PATH"];
  command.env["PTODIAG_PROBE_FOLDER"] = folder;
  command.env["PTODIAG_PROBE_GDB"] = gdb;
  command.env["GTEST_CATCH_EXCEPTIONS"] = "0";
  return {};
}

Text describe(const FatalEvent& event) {
  const auto own = std::ranges::find_if(event.stack, [](const logs::Frame& frame) {
    return frame.is_pyptos() && !frame.function.starts_with("std::");
  });
  const logs::Frame& frame = own == event.stack.end() ? event.stack.front() : *own;
  const char* const id = event.kind == FatalEvent::Kind::thrown ? "rerun.gdb_throw"
                         : event.kind == FatalEvent::Kind::hang ? "rerun.gdb_hang"
                                                                : "rerun.gdb_signal";
  return say(id, {{"signal", event.signal}, {"where", describe_frame(frame)}});
}

/// Each watched process has left <pid>.txt, and a <pid>-<n>.json for each graph.
void read_logs(const fs::path& folder, cases::Attempt& attempt) {
  std::optional<FatalEvent> best;
  std::string best_stem;
  std::string refusal;
  const auto rank = [](const FatalEvent& event) {
    return std::ranges::count_if(event.stack, &logs::Frame::is_pyptos);
  };
  for (const fs::directory_entry& entry : list_folder(folder)) {
    if (entry.path().extension() != ".txt") {
      continue;
    }
    const std::string log = read_file(entry.path()).value_or("");
    if (auto event = find_fatal_event(log); event && (!best || rank(*event) > rank(*best))) {
      best = std::move(event);
      best_stem = folder / entry.path().stem();
    }
    static const Pattern no_tracing(R"((?m)^.*(?:ptrace|Could not trace).*$)");
    if (const auto match = no_tracing.search(log)) {
      refusal = printable((*match)[0]);
    }
  }
  if (!best) {
    attempt.result =
        refusal.empty() ? say("rerun.gdb_nothing") : say("rerun.gdb_refused", {{"reason", refusal}});
    return;
  }
  attempt.result = describe(*best);
  attempt.stack = std::move(best->stack);
  if (const std::string dump = best_stem + "-" + std::to_string(best->dump) + ".json"; is_file(dump)) {
    attempt.temporary_dump = dump;
    attempt.result = sentences({attempt.result, say("rerun.dumped")});
  } else if (could_not_call(read_file(best_stem + ".txt").value_or(""))) {
    attempt.result = sentences({attempt.result, say("rerun.gdb_cannot_call")});
  }
}

}  // namespace

Result<Rerun> run_under_gdb(const cases::Case& subject, Plan plan, const Context& context) {
  TRY_ASSIGN(const Environment environment, process::environment_of(plan.command, context));
  const auto gdb = process::find_program("gdb", environment);
  if (!gdb) {
    return failed(say("rerun.no_gdb"));
  }
  plan.probe = run::Probe::gdb;
  plan.means = say("rerun.means_gdb");
  plan.options.last_words = k_time_for_a_stack;
  plan.adapt = [&](process::Command& command, const fs::path& folder) {
    command.shell = command.str();
    command.argv.clear();
    take_over_timeout(command);
    return put_under_gdb(command, *gdb, folder / k_probe_folder);
  };
  TRY_ASSIGN(Rerun run, run_attempt(subject, plan, context));
  read_logs(run.folder / k_probe_folder, run.attempt);
  TRY(save_attempt(subject, run));
  return run;
}

std::string describe_frame(const logs::Frame& frame) {
  const std::string name = shorten(frame.name(), 120);
  const std::string place = frame.place.empty() ? frame.library : frame.place.brief();
  return name.empty() || place.empty() ? name + place : name + " (" + place + ")";
}

}  // namespace ptodiag::rerun
