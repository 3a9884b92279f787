#pragma once

#include "codegen/kernel_file.hpp"
#include "edits/journal.hpp"

#include <cstdint>
#include <optional>

namespace ptodiag::print {

/// How one copy of PyPTO's headers has AICore print configured.
struct PrintSetup {
  fs::path header;  ///< The one that defines ENABLE_AICORE_PRINT, which differs by version.
  bool is_enabled = false;
  bool takes_names = true;             ///< Up to 0.2.0, a print call has no name argument.
  std::int64_t buffer_bytes = 131072;  ///< PRINT_BUFFER_SIZE, for each core.

  static std::optional<PrintSetup> of_checkout(const fs::path& root);
  /// Of the installed headers that the kernel's compile command includes, if they are on this machine.
  static std::optional<PrintSetup> of_kernel(const codegen::KernelFile& kernel);
};

/// Sets ENABLE_AICORE_PRINT to 1. It takes effect once PyPTO is rebuilt and installed.
Result<> enable_print(const PrintSetup& setup, edits::Journal& journal);

}  // namespace ptodiag::print
