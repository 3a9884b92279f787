#pragma once

#include <string>
#include <vector>

namespace ptodiag::report {

// Both take Detail::heat, and give nothing for an empty one.

std::string heat_svg(const std::vector<std::vector<int>>& heat);

/// A character for each cell: "." for 0, and from "-" to "#" above that.
std::string heat_text(const std::vector<std::vector<int>>& heat);

}  // namespace ptodiag::report
