#include "diagnosis/analysers.hpp"

namespace ptodiag::diagnosis {

void trace_kernel(const Inquiry& /*inquiry*/, Finding& /*finding*/) {}

}  // namespace ptodiag::diagnosis
