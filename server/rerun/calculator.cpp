#include "rerun/calculator.hpp"

#include "process/run.hpp"
#include "rerun/build.hpp"
#include "support/identifiers.hpp"

#include <fmt/format.h>

#include <thread>

namespace ptodiag::rerun {
namespace {

/// The folder with torch's include/ and lib/: pip's package itself, or the conda environment around it.
fs::path torch_root(const Interpreter& python) {
  for (const fs::path& root : {python.torch, (python.torch / "../../../..").lexically_normal()}) {
    if (!python.torch.empty() && is_file(root / "include/torch/csrc/api/include/torch/torch.h")) {
      return root;
    }
  }
  return {};
}

/// The verifier's CMake project, where 0.2.0 or master installs it. Empty when there is none.
fs::path calculator_sources(const python::Install& pypto) {
  for (const char* folder : {"calculator", "framework/src/calculator"}) {
    if (is_file(pypto.library(folder) / "CMakeLists.txt")) {
      return pypto.library(folder);
    }
  }
  return {};
}

/// Waits while another call builds the same library.
Result<FileLock> take_turn(const fs::path& folder, const Context& context) {
  using namespace std::chrono_literals;
  TRY(create_private_folder(folder));
  for (;; std::this_thread::sleep_for(100ms)) {
    TRY(context.check());
    TRY_ASSIGN(std::optional<FileLock> lock, FileLock::try_acquire(folder / "build.lock"));
    if (lock) {
      return std::move(*lock);
    }
  }
}

/// With PyPTO's own project. Its compiler warnings are no errors here, since torch's headers change.
constexpr const char* k_build_calculator = R"sh(
abi=$(TORCH_DEVICE_BACKEND_AUTOLOAD=0 "$1" -c 'import torch; print(int(torch._C._GLIBCXX_USE_CXX11_ABI))') &&
cmake -S "$2" -B work -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS=-w -DPY3_MOD_TORCH_ROOT_PATH="$3" \
  -DPY3_MOD_TORCH_VERSION="$4" -DPY3_MOD_TORCH_C_GLIBCXX_USE_CXX11_ABI="$abi" &&
cmake --build work --parallel 2 && mv "$(find work -name libtile_fwk_calculator.so)" . && rm -r work)sh";

}  // namespace

Text calculator_lacks(const std::optional<Interpreter>& python, const Environment& environment) {
  std::vector<Text> lacking;
  if (!python || !python->pypto || calculator_sources(*python->pypto).empty()) {
    lacking.push_back(say("values.lacks_sources"));
  }
  if (!python || torch_root(*python).empty()) {
    lacking.push_back(say("values.lacks_headers"));
  }
  for (const char* program : {"cmake", "make", "c++"}) {
    if (!process::find_program(program, environment)) {
      lacking.emplace_back(program);
    }
  }
  return lacking.empty() ? Text() : say("values.lacks", {{"what", list_of(lacking)}});
}

Result<fs::path> calculator_for(const std::optional<Interpreter>& python, const process::Command& command,
                                const fs::path& home, const Context& context) {
  TRY_ASSIGN(const Environment environment, process::environment_of(command, context));
  const Text lacking = calculator_lacks(python, environment);
  if (!python || !python->pypto || torch_root(*python).empty()) {
    return failed(lacking);
  }
  const fs::path sources = calculator_sources(*python->pypto);
  const std::string torch = python->versions.contains("torch") ? python->versions.at("torch") : "2.1.0";
  std::string key = fmt::format("{} {} {}", sources.string(), python->torch.string(), torch);
  for (const fs::directory_entry& source :
       list_folder(is_folder(sources / "src") ? sources / "src" : sources)) {
    key += read_file(source.path()).value_or("");
  }
  const fs::path folder = absolute_path(home) / "cache/calculator" / stable_hash(key);
  fs::path library = folder / "libtile_fwk_calculator.so";
  TRY_ASSIGN(const FileLock turn, take_turn(folder, context));
  if (!is_file(library)) {
    if (!lacking.empty()) {
      return failed(lacking);
    }
    process::Command building = command.beside(
        {"sh", "-c", k_build_calculator, "sh", python->executable, sources, torch_root(*python), torch});
    building.cwd = folder;
    TRY(build(folder / "logs", building, context, say("values.building")));
  }
  return library;
}

}  // namespace ptodiag::rerun
