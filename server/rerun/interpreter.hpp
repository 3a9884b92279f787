#pragma once

#include "process/command.hpp"
#include "python/install.hpp"
#include "support/context.hpp"

#include <optional>
#include <string>

namespace ptodiag::rerun {

/// The word of a shell line that starts Python: python3, /opt/env/bin/python, pytest or torchrun.
struct PythonWord {
  std::size_t offset = 0;
  std::string word;
  bool starts_command = false;  ///< False when it is another program's argument, as after mpirun.
};

std::optional<PythonWord> find_python_word(const std::string& line);

struct Interpreter {
  fs::path executable;
  std::optional<python::Install> pypto;
  fs::path torch;        ///< The package's folder.
  Environment versions;  ///< Of "python", and of "pypto", "torch" and "torch_npu" where installed.
};

/// Asks the Python that `command` would start, in that command's folder and environment, where its packages
/// are; none of them is imported. For a command that shows no Python, which may be empty, it asks `fallback`,
/// else python3. Nothing when no interpreter answers.
std::optional<Interpreter> find_interpreter(const process::Command& command, const std::string& fallback,
                                            const Context& context);

}  // namespace ptodiag::rerun
