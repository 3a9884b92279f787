#include "rerun/build.hpp"

#include "cases/running.hpp"
#include "process/run.hpp"
#include "rerun/build_line.hpp"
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

Result<edits::Journal> hold_checkout(const fs::path& home, const fs::path& root) {
  std::error_code ignored;
  return edits::Journal::open(home, fs::canonical(root, ignored), edits::Lifetime::call);
}

Result<process::Command> build_command(const std::string& line, const fs::path& root,
                                       const process::Command& user, const Context& context,
                                       const std::string& python) {
  process::Command command = user.beside({});
  command.shell = line;
  command.cwd = root;
  TRY_ASSIGN(const Environment environment, process::environment_of(command, context));
  const auto interpreter =
      line.empty() || find_python_word(user.str()) ? find_interpreter(user, python, context) : std::nullopt;
  TRY(context.check());
  if (interpreter) {
    const std::string rest = environment.contains("PATH") ? environment.at("PATH") : "/usr/bin:/bin";
    command.env["PATH"] = interpreter->executable.parent_path().string() + ":" + rest;
  }
  if (line.empty()) {
    TRY_ASSIGN(command.shell, default_build_line(root, interpreter, environment));
  }
  return command;
}

std::optional<std::string> source_newer_than_build(const checkout::Checkout& checkout,
                                                   const python::Install& install) {
  const std::int64_t built_ns = install.built_ns();
  // The package's own files are copied, or for an editable install used where they are.
  constexpr std::string_view k_package = "python/pypto/";
  const auto is_in_build = [&](const std::string& file) {
    return file.starts_with(k_package) &&
           read_file(install.folder / file.substr(k_package.size())).value_or("") ==
               read_file(checkout.root() / file).value_or("");
  };
  std::optional<std::string> newest;
  std::int64_t newest_ns = built_ns;
  for (const std::string& file : checkout.files()) {
    const std::int64_t changed_ns = Fingerprint::of(checkout.root() / file).modified_ns;
    if (built_ns > 0 && changed_ns > newest_ns && !file.ends_with(".md") && !is_in_build(file)) {
      newest = file;
      newest_ns = changed_ns;
    }
  }
  return newest;
}

Result<> build(const fs::path& builds, const process::Command& command, const Context& context,
               const Text& label) {
  const fs::path log = builds / (time_now("%Y%m%d-%H%M%S-") + random_hex(4)) / "output.txt";
  TRY_ASSIGN(const FileLock running, cases::mark_running(log.parent_path()));
  TRY_ASSIGN(const process::Outcome outcome, process::run(command, log, context, {.label = label}));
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
