#pragma once

#include "logs/record.hpp"
#include "support/json.hpp"

namespace ptodiag::logs {

PTODIAG_JSON_FIELDS(Frame, library, function, offset, place)
PTODIAG_JSON_FIELDS(PythonFrame, place, function, code)
PTODIAG_JSON_FIELDS(Record, origin, level, found_at, offset, time, logger, thread, rank, module, tag, code,
                    code_name, exception, message, site, site_function, backtrace, traceback, is_chained,
                    is_group_member, handler, lines_after, loose_lines, test, test_line, test_part, text,
                    count)

}  // namespace ptodiag::logs
