#pragma once

#include "codegen/compiler_output.hpp"
#include "codegen/kernel_file.hpp"
#include "process/command.hpp"

#include <string>
#include <vector>

namespace ptodiag::codegen {

/// The kernels that a failed build is about: those that make gave up on or that a diagnostic names, else all
/// those of the makefile in its command.
std::vector<fs::path> failed_kernels(const CompilerOutput& output, const std::vector<fs::path>& kernels);

/// The command at the foot of a kernel, made to compile that very file into `object`. The text is data, so
/// anything but bisheng with the kinds of option that PyPTO gives it is refused.
Result<process::Command> compile_command(const KernelFile& kernel, const fs::path& object);

struct Compilation {
  process::Outcome outcome;
  std::vector<Diagnostic> errors;
};

/// Runs a command from compile_command() without a shell, and leaves all that it printed in `transcript`.
Result<Compilation> compile(const process::Command& command, const fs::path& transcript,
                            const Context& context);

}  // namespace ptodiag::codegen
