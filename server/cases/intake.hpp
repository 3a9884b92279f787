#pragma once

#include "cases/case.hpp"
#include "support/context.hpp"

#include <string_view>

namespace ptodiag::cases {

constexpr const char* k_standard_input = "/dev/stdin";
/// In a bundle, the file that holds the exit status of its run.
constexpr const char* k_bundle_status = "ptodiag-bundle/.exit-status";

/// A new case for a recorded run. A file or folder stays where it is. An archive is unpacked into the case,
/// and standard input is copied there.
Result<Case> open_recorded(const Store& store, const fs::path& path, const Context& context);

/// A new case for pasted text, which is kept in the case.
Result<Case> open_pasted(const Store& store, std::string_view text);

/// Has the case compared with a good run: another case, a path, or an archive, which is unpacked into this
/// one.
Result<> set_baseline(const Store& store, const Case& subject, const std::string& baseline,
                      const fs::path& folder, const Context& context);

}  // namespace ptodiag::cases
