#include "rerun/build.hpp"

#include "cases/running.hpp"
#include "process/run.hpp"
#include "rerun/interpreter.hpp"
#include "support/encoding.hpp"
#include "support/identifiers.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <array>

namespace ptodiag::rerun {
namespace {

constexpr std::ptrdiff_t k_quoted_lines = 4;
constexpr const char* k_default_build_line =
    "python3 build_ci.py --clean --no_isolation && bash build_out/cann-pypto_*.run --full -q --pylocal";

}  // namespace

Result<edits::Journal> hold_checkout(const fs::path& home, const fs::path& root) {
  std::error_code ignored;
  return edits::Journal::open(home, fs::canonical(root, ignored), edits::Lifetime::call);
}

Result<process::Command> build_command(const std::string& line, const fs::path& root,
                                       const process::Command& user, const Context& context) {
  process::Command command{
      .shell = line.empty() ? k_default_build_line : line, .cwd = root, .env = user.env, .setup = user.setup};
  TRY_ASSIGN(const Environment environment, process::environment_of(command, context));
  if (const auto interpreter =
          find_python_word(user.str()) ? find_interpreter(user, "", context) : std::nullopt) {
    const std::string rest = environment.contains("PATH") ? environment.at("PATH") : "/usr/bin:/bin";
    command.env["PATH"] = interpreter->executable.parent_path().string() + ":" + rest;
  }
  TRY(context.check());
  return command;
}

Result<> build(const fs::path& builds, const process::Command& command, const Context& context) {
  const fs::path log = builds / (time_now("%Y%m%d-%H%M%S-") + random_hex(4)) / "output.txt";
  TRY_ASSIGN(const FileLock running, cases::mark_running(log.parent_path()));
  TRY_ASSIGN(const process::Outcome outcome,
             process::run(command, log, context, {.label = say("rerun.the_build")}));
  TRY(context.check());
  if (outcome.succeeded()) {
    return {};
  }
  return failed(say("rerun.build_failed", {{"status", outcome.status},
                                           {"log", log.string()},
                                           {"error", first_build_error(read_file(log).value_or(""))}}));
}

std::string first_build_error(std::string_view output) {
  // Most specific first: make and pip each add errors of their own to the compiler's.
  static const std::array kinds{
      Pattern(
          R"(:\d+(?::\d+)?: (?:fatal error|error|错误|致命错误)[:：]|undefined reference to|ld(?:\.\w+)?: (?:error|cannot))"),
      Pattern(R"(CMake Error|command not found|No such file or directory|\A\w+Error: |(?i:\berror:))")};
  static const Pattern detail(R"(\A\s+\S)");
  const std::string text = printable(output);
  const std::vector<std::string_view> lines = split_lines(text);
  auto first = lines.end() - std::min(k_quoted_lines, std::ssize(lines));
  auto last = lines.end();
  for (const Pattern& kind : kinds) {
    if (const auto found = std::ranges::find_if(lines, [&](auto line) { return kind.found_in(line); });
        found != lines.end()) {
      first = found;
      last = std::find_if_not(first + 1, first + std::min(k_quoted_lines, lines.end() - first),
                              [](auto line) { return detail.found_in(line); });
      break;
    }
  }
  std::vector<std::string> quoted;
  std::transform(first, last, std::back_inserter(quoted), [](auto line) { return shorten(line, 300); });
  return join(quoted, "\n");
}

}  // namespace ptodiag::rerun
