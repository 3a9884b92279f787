#pragma once

#include "analyse/finding.hpp"

#include <string>

namespace ptodiag::report {

/// An <svg> element without the picture's title. It has no ids, styles or scripts and refers to nothing
/// outside itself, so several can stand in one page. Labels stay text.
std::string to_svg(const analyse::Picture& picture);

}  // namespace ptodiag::report
