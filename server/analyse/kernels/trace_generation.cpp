#include "analyse/kernels/kernel_evidence.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::analyse {
namespace {

/// What the failing thread logged for the kernel that it was generating, which ends with `op`.
std::optional<codegen::Subprogram> find_subprogram(const Inquiry& inquiry, const logs::Record& op) {
  const auto of_thread = [&](const codegen::Subprogram& log) { return log.thread == op.thread; };
  auto logs = codegen::read_subprograms(inquiry.run.kernel_files(), of_thread, inquiry.context)
                  .value_or(std::vector<codegen::Subprogram>());
  const auto found = std::ranges::find(logs, op.found_at,
                                       [](const codegen::Subprogram& log) { return log.ops.back().dump.at; });
  return found == logs.end() ? std::nullopt : std::optional(std::move(*found));
}

/// Names the operand whose buffer was looked up in vain.
void explain_undeclared_buffer(const codegen::GeneratedOp& op, const Finding& finding, Claim& claim) {
  const graph::AddressRange range{parse_integer<std::int64_t>(finding.fact("start")).value_or(0),
                                  parse_integer<std::int64_t>(finding.fact("end")).value_or(0)};
  if (range.empty()) {
    return;
  }
  TextArgs args = finding.facts;
  Text state = say("codegen.buffer_undeclared", args);
  const auto operand = std::ranges::find_if(op.operands, [&](const graph::Tensor& tensor) {
    return tensor.mem_range == range && name_of(tensor.memory) == finding.fact("memory") &&
           !tensor.need_alloc;
  });
  if (operand != op.operands.end()) {
    args["tensor"] = claim.facts["tensor"] = operand->magic;
    state = sentences({state, std::ranges::count(op.op.outputs, operand->magic) > 0
                                  ? say("codegen.output_lacks_alloc", args)
                                  : say("codegen.input_lacks_alloc", args)});
    claim.bearing = Bearing::direct;
  }
  extend(claim.adds.state, state, {cite(finding.root)});
}

}  // namespace

void trace_generation(const Inquiry& inquiry, Claim& claim) {
  const Finding& finding = inquiry.so_far;

  const auto logged =
      finding.generated_op ? codegen::GeneratedOp::parse(*finding.generated_op) : std::nullopt;
  if (!finding.generated_op || !logged) {
    explain_undeclared_buffer({}, finding, claim);
    claim.would_settle.push_back(
        {say("codegen.need_ops"), say("codegen.get_rerun", {{"profile", "codegen"}}), Followup::profile});
    return;
  }
  const codegen::Subprogram log =
      find_subprogram(inquiry, *finding.generated_op).value_or(codegen::Subprogram{.ops = {*logged}});
  const int subgraph = log.id >= 0 ? log.id : logged->op.subgraph;
  const codegen::Kernel kernel({.function = log.function, .subprogram = subgraph}, std::nullopt, log,
                               inquiry.run.dumps());
  name_kernel(kernel, claim);
  extend(claim.adds.state, say("codegen.generating", {{"subgraph", subgraph}}), {cite(log.start)});
  name_op(kernel.op(logged->op.magic), claim);
  explain_undeclared_buffer(log.ops.back(), finding, claim);
}

}  // namespace ptodiag::analyse
