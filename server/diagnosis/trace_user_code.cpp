#include "diagnosis/analysers.hpp"

namespace ptodiag::diagnosis {

void trace_user_code(const Inquiry& /*inquiry*/, Finding& /*finding*/) {}

}  // namespace ptodiag::diagnosis
