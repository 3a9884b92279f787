#pragma once

#include "analyse/finding.hpp"

#include <string>

namespace ptodiag::report {

/// A Mermaid flowchart, without its code fence or title. No label can end the fence or become markup.
std::string to_mermaid(const analyse::Picture& picture);

}  // namespace ptodiag::report
