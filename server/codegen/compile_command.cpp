#include "codegen/compile_command.hpp"

#include "codegen/locate.hpp"
#include "process/run.hpp"
#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <iterator>

namespace ptodiag::codegen {
namespace {

/// Whether an option only steers the compilation: it loads no code, runs no other program and writes no file.
bool is_plain_option(std::string_view previous, std::string_view word) {
  static const Pattern plain(
      R"(^(?:-c|-g|-O\w?|-x|-o|-mllvm|-Rpass(?:-missed)?=[\w-]+|-std=[\w+]+|-D\w+(?:=[\w.-]*)?|-I[^\s$`;|&<>'"]+|--(?:cce|enable-pto)-[\w-]+(?:=[\w-]+)?)$)");
  static const Pattern backend(R"(^--?(?:cce|tile-fusion|enable|disable)-[\w-]+(?:=[\w-]+)?$)");
  if (previous == "-x") {
    return word == "cce";
  }
  return (previous == "-mllvm" ? backend : plain).found_in(word);
}

/// The folder from which `source`, as a command spells it, is `kernel`; else the kernel's own.
fs::path working_folder(const fs::path& kernel, std::string_view source) {
  const std::string& path = kernel.native();
  const std::string relative = "/" + fs::path(source).lexically_normal().string();
  return path.ends_with(relative) ? fs::path(path.substr(0, path.size() - relative.size() + 1))
                                  : kernel.parent_path();
}

}  // namespace

std::vector<fs::path> failed_kernels(const CompilerOutput& output, const std::vector<fs::path>& kernels) {
  static const Pattern makefile(R"(Makefile(_\d+_\d+)\.compile)");
  std::vector<std::string> names = output.failed_objects;
  for (const Diagnostic& error : output.errors) {
    names.push_back(error.kernel.empty() ? error.symbol : error.kernel.file);
  }
  std::erase(names, "");
  if (const auto function = makefile.search(output.command.text); function && names.empty()) {
    names.push_back(function->str(1) + "_");
  }
  std::vector<fs::path> failed;
  for (const std::string& name : names) {
    std::ranges::copy_if(kernels_named(kernels, name), std::back_inserter(failed),
                         [&](const fs::path& path) { return std::ranges::count(failed, path) == 0; });
  }
  return failed;
}

Result<process::Command> compile_command(const KernelFile& kernel, const fs::path& object) {
  std::vector<std::string_view> words = split(kernel.compile_command(), ' ');
  std::erase(words, "");
  if (words.empty()) {
    return bad_input(say("kernel.no_command", {{"path", kernel.path().string()}}));
  }
  const auto refuse = [&](std::string_view word) {
    return bad_input(
        say("kernel.command_refused", {{"path", kernel.path().string()}, {"word", shorten(word, 100)}}));
  };
  if (words.front() != "bisheng") {
    return refuse(words.front());
  }
  const fs::path source = absolute_path(kernel.path());
  process::Command command{.argv = {"bisheng"}, .cwd = source.parent_path().string()};
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (words[i - 1] == "-o" || words[i] == "-o") {
      continue;
    }
    if (is_plain_option(words[i - 1], words[i])) {
      command.argv.emplace_back(words[i]);
    } else if (i + 1 == words.size() && words[i].ends_with(".cpp")) {
      command.cwd = working_folder(source, words[i]).string();
    } else {
      return refuse(words[i]);
    }
  }
  command.argv.insert(command.argv.end(), {"-o", object.string(), source.string()});
  return command;
}

Result<Compilation> compile(const process::Command& command, const fs::path& transcript,
                            const Context& context) {
  TRY_ASSIGN(const Environment environment, process::environment_of(command, context));
  if (!process::find_program(command.argv.front(), environment)) {
    return failed(say("kernel.no_compiler"));
  }
  context.report(command.str());
  TRY_ASSIGN(const process::Outcome outcome,
             process::run(command, transcript, context, {.label = "bisheng"}));
  TRY(context.check());
  TRY_ASSIGN(const std::string text, read_text(transcript));
  return Compilation{outcome, parse_compiler_output(printable(text), transcript.string()).errors};
}

}  // namespace ptodiag::codegen
