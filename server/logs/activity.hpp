#pragma once

#include "logs/digest.hpp"

#include <optional>
#include <span>

namespace ptodiag::logs {

/// A place in a log, known by its offset and by its line.
struct Position {
  std::uint64_t offset = 0;
  int line = 1;
};

struct LogEnd {
  fs::path file;
  Position position;
};

/// What the compiler was doing: at most one of these.
struct Activity {
  std::optional<PassStart> pass;
  std::optional<Record> generated_op;
};

/// The pass that a message says has started or ended, without its record.
std::optional<PassStart> read_pass_marker(std::string_view message);

/// The activity of `thread` (0 for any) where the last of `stretches` ends. The stretches are a log's rotated
/// files in order. Reads backwards, and gives up after 64 MB.
Activity activity_before(std::span<const LogEnd> stretches, int thread);

/// The last logger's record before `end`, whose file is open as `file`.
std::optional<Record> last_record_before(const Descriptor& file, const LogEnd& end);

}  // namespace ptodiag::logs
