#pragma once

#include "support/files.hpp"

#include <string>
#include <string_view>

namespace ptodiag {

constexpr std::string_view k_utf8_mark = "\xEF\xBB\xBF";

/// Valid UTF-8 is returned as it is; anything else is read as GBK, with U+FFFD for what is neither.
std::string to_utf8(std::string_view bytes);

/// Makes any bytes valid UTF-8, so that unescape_bytes() gives them back: a byte that is not part of a
/// character becomes one of the private characters from U+10FF80.
std::string escape_bytes(std::string_view bytes);
std::string unescape_bytes(std::string_view text);

/// As much of a file as is_utf16() looks at.
constexpr std::size_t k_sniffed_bytes = 512;

/// Whether a file that starts with `head` is UTF-16, by its byte order mark or its pattern of zero bytes.
bool is_utf16(std::string_view head);

/// Whether carriage returns alone divide the text into lines.
bool ends_lines_with_cr(std::string_view text);

/// A whole text file's bytes as UTF-8 without a byte order mark, from UTF-8, UTF-16 or GBK. Lines that all
/// end in CR get LF instead.
std::string decode_text(std::string_view bytes);

/// read_file, then decode_text.
Result<std::string> read_text(const fs::path& path, std::size_t max_bytes = k_max_whole_file);

/// UTF-8 without terminal escape sequences or control characters, except for tabs and line feeds.
std::string printable(std::string_view bytes);

}  // namespace ptodiag
