#pragma once

#include "cases/settings.hpp"

#include <vector>

// A ptodiag.yaml names commands to run and advice to give, and may have come with someone else's folder. It
// counts only while it, its set-up script, its rules and its workflows are as they were when the user trusted
// them. `home` is Store::home().

namespace ptodiag::cases {

/// The file that PTODIAG_SETTINGS names, else the nearest ptodiag.yaml in `folder` or above it. Empty for
/// none.
fs::path find_settings_file(const fs::path& folder);

/// The first trusted settings that one of `folders` leads to. Their warnings name the files that were
/// ignored.
Result<Settings> trusted_settings(const fs::path& home, const std::vector<fs::path>& folders);

/// Refuses a file with a mistake in it.
Result<Settings> trust(const fs::path& home, const fs::path& file);
Result<> revoke_trust(const fs::path& home, const fs::path& file);

}  // namespace ptodiag::cases
