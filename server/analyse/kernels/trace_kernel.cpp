#include "analyse/kernels/kernel_evidence.hpp"

namespace ptodiag::analyse {

Claims trace_kernel(const Inquiry& inquiry) {
  const auto analyser = inquiry.so_far.method.analyser;
  if (!analyser) {
    return {};
  }
  Claim claim{.basis = Basis::measurement};
  switch (*analyser) {
    case knowledge::KernelAnalyser::generation:
      trace_generation(inquiry, claim);
      break;
    case knowledge::KernelAnalyser::build:
      trace_build(inquiry, claim);
      break;
    case knowledge::KernelAnalyser::device:
      trace_device(inquiry, claim);
      break;
    case knowledge::KernelAnalyser::print:
      trace_print(inquiry, claim);
      break;
    case knowledge::KernelAnalyser::values:
      return trace_values(inquiry);
  }
  return {claim};
}

}  // namespace ptodiag::analyse
