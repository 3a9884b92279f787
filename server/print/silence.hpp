#pragma once

#include "print/records.hpp"

namespace ptodiag::print {

/// Why a run printed nothing, as far as its files show, and then what they cannot rule out.
Result<std::vector<Text>> explain_silence(const logs::RunFiles& files, const PrintOutput& output,
                                          const Context& context);

}  // namespace ptodiag::print
