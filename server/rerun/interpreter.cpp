#include "rerun/interpreter.hpp"

#include "process/run.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

namespace ptodiag::rerun {
namespace {

constexpr int k_query_seconds = 60;

/// The working folder is searched for pypto, as a script there would, but nothing in it is imported.
constexpr const char* k_question = R"(
import sys
everywhere = sys.path[:]
sys.path[:] = installed = [folder for folder in everywhere if folder]
import importlib.util, platform
print("ptodiag executable", sys.executable)
print("ptodiag python", platform.python_version())
sys.path[:] = everywhere
spec = importlib.util.find_spec("pypto")
sys.path[:] = installed
if spec and spec.origin:
    print("ptodiag origin", spec.origin)
spec = importlib.util.find_spec("torch")
if spec and spec.origin:
    print("ptodiag torch_origin", spec.origin)
from importlib import metadata
for name in ("torch", "torch_npu"):
    try:
        print("ptodiag", name, metadata.version(name))
    except metadata.PackageNotFoundError:
        pass
)";

/// The start of `line` as far as it only changes the folder or the environment, and so is safe to run twice.
std::string preamble_of(std::string_view line) {
  static const Pattern preamble(
      R"(\A\s*(?:(?:cd|source|\.|export|unset|conda activate)\s[^;&|`(\n]*(?:&&|;|\n)\s*)*)"
      R"((?:env\s+)?(?:\w+=[^\s;&|`(]*\s+)*)");
  return preamble.search(line)->str(0);
}

/// A shell word for the interpreter behind `word`. A launcher such as pytest is installed beside its own.
std::string interpreter_word(const std::string& word) {
  if (fs::path(word).filename().string().starts_with("python")) {
    return word;
  }
  return R"sh("$(p=$(command -v )sh" + word + R"sh(); command -v "${p%/*}/python3" || echo python3)")sh";
}

}  // namespace

std::optional<PythonWord> find_python_word(const std::string& line) {
  static const Pattern python(
      R"((?:\A|[\s;&|(])((?:[^\s;&|('"=]*/)?(?:python[\d.]*|pytest|torchrun)|'/[^']*/python[\d.]*')(?:\s|\z))");
  static const Pattern command_start(R"((?:\A|[;&|(\n])\s*(?:(?:env|exec|\w+=\S*)\s+)*\z)");
  static const Pattern names_folder(R"(\b(?:cd|pushd)\s+\z)");
  for (const Match& match : python.search_all(line)) {
    const std::string before = line.substr(0, static_cast<std::size_t>(match[1].data() - line.data()));
    if (!names_folder.found_in(before)) {
      return PythonWord{before.size(), match.str(1), command_start.found_in(before)};
    }
  }
  return std::nullopt;
}

std::optional<Interpreter> find_interpreter(const process::Command& command, const std::string& fallback,
                                            const Context& context) {
  const std::string line = command.str();
  const auto python = find_python_word(line);
  process::Command asking = command;
  asking.argv.clear();
  asking.timeout_seconds = k_query_seconds;
  asking.env["FIND_PYPTO"] = k_question;  // Keeps the line, which progress reports show, readable.
  asking.shell =
      preamble_of(std::string_view(line).substr(0, python ? python->offset : line.size())) +
      (python ? interpreter_word(python->word) : shell_line({fallback.empty() ? "python3" : fallback})) +
      R"( -c "$FIND_PYPTO")";
  const auto answer = process::capture(asking, context);
  if (!answer) {
    return std::nullopt;
  }
  Interpreter found;
  static const Pattern fact(R"((?m)^ptodiag (\w+) (.+)$)");
  for (const Match& match : fact.search_all(answer->out)) {
    if (match[1] == "executable") {
      found.executable = match[2];
    } else if (match[1] == "origin") {
      found.pypto = python::Install::find(fs::path(command.cwd) / match[2]);
    } else if (match[1] == "torch_origin") {
      found.torch = fs::path(match[2]).parent_path();
    } else {
      found.versions.emplace(match[1], match[2]);
    }
  }
  if (found.pypto && !found.pypto->version.empty()) {
    found.versions["pypto"] = found.pypto->version;
  }
  return found.executable.empty() ? std::nullopt : std::optional(found);
}

}  // namespace ptodiag::rerun
