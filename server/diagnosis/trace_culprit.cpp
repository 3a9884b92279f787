#include "diagnosis/analysers.hpp"

namespace ptodiag::diagnosis {

void trace_culprit(const Inquiry& /*inquiry*/, Finding& /*finding*/) {}

}  // namespace ptodiag::diagnosis
