#pragma once

// The signs in a printed traceback of whether the program went on after it.

#include "logs/record.hpp"

#include <string_view>
#include <vector>

namespace ptodiag::logs {

/// Python lists the frames from the one that caught the exception inwards. `line_before` is the line above
/// "Traceback (most recent call last):".
Handler handler_of(const std::vector<PythonFrame>& traceback, std::string_view line_before);

/// See Record::loose_lines. `text` starts with the exception's class.
int count_loose_lines(std::string_view text);

}  // namespace ptodiag::logs
