#include "codegen/locate.hpp"
#include "diagnosis/kernels/kernel_evidence.hpp"

namespace ptodiag::diagnosis {
namespace {

using KernelTracer = void (*)(const Inquiry&, Finding&);

/// Null for a failure that has nothing to do with kernels.
KernelTracer tracer_for(const Finding& finding) {
  const std::string& rule = finding.rule_id;
  if (rule.starts_with("build-") || finding.code == "F63001") {
    return trace_build;
  }
  if (rule.starts_with("print-")) {
    return trace_print;
  }
  if (rule.starts_with("device-") || finding.root.logger == "AICPU") {
    return trace_device;
  }
  return finding.component == knowledge::Component::codegen ? trace_generation : nullptr;
}

}  // namespace

void trace_kernel(const Inquiry& inquiry, Finding& finding) {
  if (const KernelTracer trace = tracer_for(finding)) {
    Evidence evidence = inquiry.evidence;
    evidence.files = codegen::with_kernels_in(evidence.command.cwd, std::move(evidence.files));
    trace({evidence, inquiry.dumps, inquiry.rule, inquiry.checkout, inquiry.context, inquiry.rules}, finding);
  }
}

}  // namespace ptodiag::diagnosis
