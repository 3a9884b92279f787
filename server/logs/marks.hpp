#pragma once

#include "support/pattern.hpp"

#include <string>

namespace ptodiag::logs {

struct Record;

/// What PyPTO's Python side was doing with a kernel when an exception reached it.
enum class JitStep {
  unknown,
  parse,         ///< "Failed to parse function 'f'."
  compile,       ///< "Failed to compile function 'f'."
  call,          ///< "Failed to call JIT function 'f'."
  end_function,  ///< 0.2.0 has no such words, and compiles inside EndFunction().
};

/// What the fixed phrases in an error say, so that nothing after the readers needs to know their spelling.
struct Marks {
  JitStep jit_step = JitStep::unknown;
  std::string kernel;           ///< The function that `jit_step` was about.
  std::string failed_pass;      ///< "Run pass [X] failed", or the same of a pre-check or a post-check.
  bool ends_compiling = false;  ///< "Run pass <X> failed", the pass manager's last word.
  bool is_from_terminate_handler = false;  ///< "Caught exception: '...'": C++ threw, and nothing caught it.
  bool is_assertion = false;               ///< One of PyPTO's: "ASSERTION FAILED: ...", "CHECK FAILED: ...".
  bool is_parser_diagnostic = false;       ///< "ERROR k.py:48:15: ...", printed before the parser raises it.
  bool is_echo = false;  ///< "Record function f failed: ...", which PyPTO logs before it raises it again.
  bool is_expectation = false;  ///< A failed EXPECT or ASSERT of GoogleTest.

  /// Whether the kernel's own Python had run, and the compiler was at work.
  bool jit_compiled() const { return jit_step == JitStep::compile || jit_step == JitStep::end_function; }
};

Marks marks_of(const Record& record);

/// What stands before the error in an echo, in any format of Python's logging. Group 1 is the kernel.
const Pattern& echo_prefix();

}  // namespace ptodiag::logs
