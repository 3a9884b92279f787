#pragma once

#include "analyse/finding.hpp"
#include "knowledge/api.hpp"
#include "knowledge/chips.hpp"
#include "python/script.hpp"

// Which PyPTO, and which chip, a failure comes from.

namespace ptodiag::analyse {

/// By how the error was printed, and by the files of its traceback. Master where nothing tells.
knowledge::Release release_of(const Failure& failure);

/// The installed package's names where the agent saw them, else those of the failure's release.
const knowledge::Api& api_of(const Failure& failure, const Run& run);

/// The `soc_version` in force at a line of the script, else the chip that the agent saw or the log names.
knowledge::Chip chip_of(const python::Script& script, int line, const Run& run);

}  // namespace ptodiag::analyse
