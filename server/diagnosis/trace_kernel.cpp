#include "diagnosis/kernel_evidence.hpp"

namespace ptodiag::diagnosis {

void trace_kernel(const Inquiry& inquiry, Finding& finding) {
  const std::string& rule = finding.rule_id;
  if (rule.starts_with("build-") || finding.code == "F63001") {
    trace_build(inquiry, finding);
  } else if (rule.starts_with("print-")) {
    trace_print(inquiry, finding);
  } else if (rule.starts_with("device-") || finding.root.logger == "AICPU") {
    trace_device(inquiry, finding);
  } else if (finding.component == knowledge::Component::codegen) {
    trace_generation(inquiry, finding);
  }
}

}  // namespace ptodiag::diagnosis
