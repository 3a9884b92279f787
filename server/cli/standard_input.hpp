#pragma once

#include "support/files.hpp"

#include <string>

namespace ptodiag::cli {

/// What was piped in: an archive, or else text.
struct PipedInput {
  Descriptor archive;
  std::string text;  ///< Decompressed and decoded.
};

/// Reads to the end. Nothing at all is bad input.
Result<PipedInput> read_standard_input();

}  // namespace ptodiag::cli
