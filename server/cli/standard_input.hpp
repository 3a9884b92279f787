#pragma once

#include "support/result.hpp"

namespace ptodiag::cli {

/// A pipe can be read only once, so a nameless file with all that it held takes its place as standard input.
/// Compressed text is unpacked, and an archive is left as it is.
Result<> spool_standard_input();

}  // namespace ptodiag::cli
