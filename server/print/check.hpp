#pragma once

#include "codegen/kernel_file.hpp"
#include "print/setup.hpp"
#include "support/text.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::print {

/// Where a print call is to run. A check that needs something unknown is skipped.
struct PrintSite {
  std::optional<codegen::Core> core;
  std::optional<codegen::Platform> platform;
  std::optional<PrintSetup> setup;
  const codegen::KernelFile* kernel = nullptr;
  int after_line = 0;  ///< What the kernel declares up to this line is in scope.

  static PrintSite in(const codegen::KernelFile& kernel, int after_line);
};

struct PrintProblem {
  std::string id;  ///< "ub_on_cube": its key in knowledge/messages/print.yaml.
  /// The kernel would not compile, would trap, or would print nothing. Otherwise it may print wrongly.
  bool is_fatal = true;
  Text text;
  int line = 0;
};

/// Whether a line of code calls AiCoreLogF, AICORE_LOGx or an AiCorePrint function.
bool has_print_call(std::string_view line);

/// Checks C++ statements that print, or that prepare a print.
std::vector<PrintProblem> check_print(std::string_view code, const PrintSite& site);

/// Checks the print calls that a kernel has now, and on a cube core whatever else reaches for UB.
std::vector<PrintProblem> check_kernel_prints(const codegen::KernelFile& kernel);

/// The statements that print the first `count` elements of a tile, all of them if it has fewer.
Result<std::string> print_call_for(std::string_view variable, std::int64_t count, const PrintSite& site);

}  // namespace ptodiag::print
