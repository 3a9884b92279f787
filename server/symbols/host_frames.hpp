#pragma once

#include "logs/frame.hpp"
#include "support/context.hpp"
#include "support/files.hpp"

#include <vector>

namespace ptodiag::symbols {

/// Gives the frames of `stack` that are in `library` their function and line, where it has debug information.
void resolve_frames(const fs::path& library, bool is_crash, std::vector<logs::Frame>& stack,
                    const Context& context);

}  // namespace ptodiag::symbols
