#include "rerun/build.hpp"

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

}  // namespace

std::string default_build_line() {
  return "python3 build_ci.py --clean --no_isolation && bash build_out/cann-pypto_*.run --full -q --pylocal";
}

process::Command build_command(const std::string& line, const fs::path& root, const process::Command& user) {
  process::Command command{
      .shell = line.empty() ? default_build_line() : line, .cwd = root, .env = user.env, .setup = user.setup};
  const auto interpreter =
      find_python_word(user.str()) ? find_interpreter(user, "", Context()) : std::nullopt;
  if (const auto environment = process::environment_of(command, Context()); interpreter && environment) {
    const std::string rest = environment->contains("PATH") ? environment->at("PATH") : "/usr/bin:/bin";
    command.env["PATH"] = interpreter->executable.parent_path().string() + ":" + rest;
  }
  return command;
}

Result<> build(const cases::Case& subject, const process::Command& command, const Context& context) {
  const fs::path log = subject.folder() / "builds" / (time_now("%Y%m%d-%H%M%S-") + random_hex(4) + ".txt");
  TRY(create_private_folder(log.parent_path()));
  TRY_ASSIGN(const process::Outcome outcome,
             process::run(command, log, context, {.label = say("rerun.the_build")}));
  TRY(context.check());
  if (outcome.succeeded()) {
    return {};
  }
  return failure(say("rerun.build_failed", {{"status", outcome.status},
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
