#pragma once

#include "codegen/kernel.hpp"
#include "diagnosis/analysers.hpp"

// What the parts of trace_kernel() share.

namespace ptodiag::diagnosis {

/// CodeGen itself refused an op.
void trace_generation(const Inquiry& inquiry, Finding& finding);
/// bisheng, make or the linker failed.
void trace_build(const Inquiry& inquiry, Finding& finding);
/// A task failed on the device.
void trace_device(const Inquiry& inquiry, Finding& finding);
/// Print output was lost or refused.
void trace_print(const Inquiry& inquiry, Finding& finding);

Citation cite(const logs::LogLine& line);

/// A line of a kernel with its neighbours.
Citation cite(const codegen::KernelFile& file, int line);

/// Adds a sentence, and what shows it, to a link.
void extend(Link& link, const Text& sentence, const std::vector<Citation>& evidence = {});

/// Records the kernel in the finding: its function and subgraph, for the analysers that follow.
void adopt_kernel(const codegen::Kernel& kernel, Finding& finding);

/// Makes `op` the suspect, and says in the state where it comes from.
void adopt_op(const codegen::TracedOp& op, Finding& finding);

/// Asks for the rerun that would lead from `kernel`'s lines to its ops. `profile` is reproduce's.
void note_missing_op(const codegen::Kernel& kernel, std::string_view profile, Finding& finding);

/// Shows which of the user's lines a kernel's ops come from, and makes the busiest ones the suspects.
void adopt_busiest_lines(const codegen::Kernel& kernel, Finding& finding);

}  // namespace ptodiag::diagnosis
