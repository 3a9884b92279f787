#pragma once

#include "logs/log_lines.hpp"

#include <optional>
#include <string>
#include <vector>

namespace ptodiag::codegen {

/// One error of the compiler or the linker.
struct Diagnostic {
  logs::LogLine line;
  std::string message;    ///< What follows "error: ".
  Place at;               ///< Often inside a header.
  std::string source;     ///< The code there, as the compiler echoed it.
  Place kernel;           ///< The kernel, and its line if the error or one of its notes gives it.
  std::string statement;  ///< The kernel's line, as the compiler echoed it.
  std::string symbol;     ///< The function whose frame is too large, or that is undefined.
};

/// What a run's text shows of building its kernels.
struct CompilerOutput {
  std::vector<Diagnostic> errors;
  std::vector<std::string> failed_objects;  ///< The targets that make gave up on.
  logs::LogLine make_error;                 ///< make's first, which ends in how the compiler ended.
  logs::LogLine command;                    ///< The one that PyPTO says has failed.
  std::optional<int> wait_status;           ///< Of that command, as system() returned it.
};

class CompilerOutputReader {
public:
  /// Takes every line in order, or at least those that say something themselves.
  void read(const logs::LogLine& line);
  const CompilerOutput& output() const { return m_output; }

private:
  bool read_diagnostic(const logs::LogLine& line);
  void read_verdict(const logs::LogLine& line);

  CompilerOutput m_output;
  std::string m_including_kernel;
  std::string m_previous;
  bool m_is_in_error = false;  ///< Notes and echoes belong to the last error, and not to a warning.
  Place m_echoed;              ///< The place that the next echo shows.
};

Result<CompilerOutput> read_compiler_output(const logs::RunFiles& files, const Context& context);

/// For text that has just been captured.
CompilerOutput parse_compiler_output(std::string_view text, const std::string& file = {});

}  // namespace ptodiag::codegen
