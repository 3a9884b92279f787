#pragma once

#include "helpers/scratch.hpp"

namespace ptodiag::test {

/// Writes a small tree in the shape of a PyPTO checkout, and returns its root. With `shift`, the pass's
/// source starts that many lines lower, as in another version.
fs::path write_checkout(const Scratch& scratch, int shift = 0);

}  // namespace ptodiag::test
