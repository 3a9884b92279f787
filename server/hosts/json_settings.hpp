#pragma once

// Settings files in JSON with comments and trailing commas, changed in place so that the rest stays as
// written.

#include "support/json.hpp"

#include <span>
#include <string>
#include <string_view>

namespace ptodiag::hosts {

/// An object; an empty one for a file with nothing but blanks and comments.
Result<Json> parse_settings(std::string_view text);

/// `text` with `value` at `path`, which is a key for each level. Objects on the way are made as needed.
Result<std::string> with_setting(std::string text, std::span<const std::string> path, const Json& value);

}  // namespace ptodiag::hosts
