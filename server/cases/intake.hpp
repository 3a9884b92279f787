#pragma once

#include "cases/case.hpp"
#include "support/context.hpp"

#include <string_view>

namespace ptodiag::cases {

constexpr const char* k_standard_input = "/dev/stdin";

/// A new case for a recorded run. A file or folder stays where it is. An archive is unpacked into the case,
/// and standard input is copied there.
Result<Case> open_recorded(const Store& store, const fs::path& path, const Context& context);

/// A new case for pasted text, which is kept in the case.
Result<Case> open_pasted(const Store& store, std::string_view text);

}  // namespace ptodiag::cases
