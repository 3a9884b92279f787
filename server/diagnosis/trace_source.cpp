#include "diagnosis/analysers.hpp"

namespace ptodiag::diagnosis {

void trace_source(const Inquiry& /*inquiry*/, Finding& /*finding*/) {}

}  // namespace ptodiag::diagnosis
