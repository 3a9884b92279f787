#pragma once

#include "codegen/kernel.hpp"
#include "device/device_report.hpp"
#include "symbols/symbolizer.hpp"

#include <optional>

namespace ptodiag::device {

/// How far a core's PC could be followed: binary, inline chain, kernel's line, op.
struct FaultLocation {
  fs::path binary;
  symbols::InlineChain chain;
  Text obstacle;  ///< Why there is no chain, although there are a binary and an offset.
  Place line;     ///< Of the kernel, as the debug information spells it.
  std::optional<codegen::Kernel> kernel;
  std::optional<codegen::TracedOp> op;
};

/// Follows `group`'s PC through `binary`, which is empty when the run dumped none. `known_line` stands in for
/// a line that cannot be had from it.
Result<FaultLocation> locate_fault(const FaultGroup& group, const fs::path& binary, const Place& known_line,
                                   const logs::RunFiles& files, const graph::Dumps& dumps,
                                   const Context& context);

}  // namespace ptodiag::device
