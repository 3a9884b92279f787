#pragma once

#include "support/files.hpp"

#include <string>
#include <string_view>

namespace ptodiag {

constexpr std::string_view k_utf8_mark = "\xEF\xBB\xBF";

/// With U+FFFD for what is not UTF-8.
std::string to_utf8(std::string_view bytes);

/// Makes any bytes valid UTF-8, so that unescape_bytes() gives them back: a byte that is not part of a
/// character becomes one of the private characters from U+10FF80.
std::string escape_bytes(std::string_view bytes);
std::string unescape_bytes(std::string_view text);

/// Refuses a file whose start, `head`, is strewn with NUL bytes, as UTF-16 is. Padding with them is harmless.
Result<> require_text(const fs::path& path, std::string_view head);

/// A whole text file as UTF-8, without a byte order mark.
Result<std::string> read_text(const fs::path& path, std::size_t max_bytes = k_max_whole_file);

/// UTF-8 without terminal escape sequences or control characters, except for tabs and line feeds.
std::string printable(std::string_view bytes);

}  // namespace ptodiag
