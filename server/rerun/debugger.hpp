#pragma once

#include "rerun/attempt.hpp"

namespace ptodiag::rerun {

/// Runs the plan under gdb. The attempt gets the stack at the throw, signal or hang that ended the run, the
/// graph that its pass was changing, and a `result` that says which of these were had.
Result<Rerun> run_under_gdb(const cases::Case& subject, Plan plan, const Context& context);

/// "npu::tile_fwk::AddAlloc::Place (add_alloc.cpp:31)", with the library where there is no line.
std::string describe_frame(const logs::Frame& frame);

}  // namespace ptodiag::rerun
