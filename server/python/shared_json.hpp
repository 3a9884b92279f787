#pragma once

#include "python/captured.hpp"
#include "python/extent.hpp"
#include "support/json.hpp"

namespace ptodiag::python {

PTODIAG_JSON_FIELDS(Extent, file, line, column, end_line, end_column, text)
PTODIAG_JSON_FIELDS(Captured, script, with_data, data, obstacle)

}  // namespace ptodiag::python
