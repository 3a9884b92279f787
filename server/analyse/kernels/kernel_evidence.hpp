#pragma once

#include "analyse/analysers.hpp"
#include "codegen/kernel.hpp"

// What the parts of trace_kernel() share.

namespace ptodiag::analyse {

// One for each knowledge::KernelAnalyser.
void trace_generation(const Inquiry& inquiry, Claim& claim);

void trace_build(const Inquiry& inquiry, Claim& claim);

void trace_device(const Inquiry& inquiry, Claim& claim);

void trace_print(const Inquiry& inquiry, Claim& claim);

Citation cite(const logs::LogLine& line);

/// A line of a kernel with its neighbours.
Citation cite(const codegen::KernelFile& file, int line);

/// Records the kernel's function and subgraph, for the analysers that follow.
void name_kernel(const codegen::Kernel& kernel, Claim& claim);

/// Makes `op` the suspect, and says in the state where it comes from.
void name_op(const codegen::TracedOp& op, Claim& claim);

/// Asks for the rerun that would lead from `kernel`'s lines to its ops. `profile` is reproduce's.
void note_missing_op(const codegen::Kernel& kernel, std::string_view profile, Claim& claim);

/// Shows which of the user's lines a kernel's ops come from, and makes the busiest ones the suspects.
void name_busiest_lines(const codegen::Kernel& kernel, Claim& claim);

}  // namespace ptodiag::analyse
