#pragma once

#include "logs/record.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace ptodiag::logs {

/// A line as its program printed it.
struct Line {
  std::string text;
  std::string rank;
};

/// Removes what was added on the way to us: colours, a foreign encoding, and the prefixes of grep, CI
/// systems, quoting and distributed launchers.
Line clean_line(std::string_view raw);

/// The level of a line that opens a logger's record. Cheap enough for every line of a large log.
std::optional<Level> header_level(std::string_view line);

/// Reads a logger's header into `record`, and returns the rest of `text`. Text without one is returned whole.
std::string_view read_header(std::string_view text, Record& record);

/// Equal for texts that differ only in their numbers, addresses and times.
std::uint64_t signature_of(std::string_view text);

/// Whether a console line looks like an error of a compiler, make, the shell or the device runtime.
bool looks_like_error(std::string_view line);

/// Whether a console line opens a message of its own, and so cannot continue the one before it.
bool opens_message(std::string_view line);

}  // namespace ptodiag::logs
