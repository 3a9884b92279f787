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

/// The indentation, or pytest's "E   ", before a line that opens a log record or a traceback. Empty for any
/// other.
std::string_view margin_of(std::string_view line);

/// The level of a line that opens a logger's record. Cheap enough for every line of a large log.
std::optional<Level> header_level(std::string_view line);

/// Reads a logger's header into `record`, and returns the rest of `text`. Text without one is returned whole.
std::string_view read_header(std::string_view text, Record& record);

/// Equal for texts that differ only in their numbers, addresses and times.
std::uint64_t signature_of(std::string_view text);

}  // namespace ptodiag::logs
