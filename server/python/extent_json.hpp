#pragma once

#include "python/extent.hpp"
#include "support/json.hpp"

namespace ptodiag::python {

PTODIAG_JSON_FIELDS(Extent, file, line, column, end_line, end_column, text)

}  // namespace ptodiag::python
