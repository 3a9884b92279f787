#pragma once

#include "logs/record.hpp"
#include "logs/run_files.hpp"
#include "support/context.hpp"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::logs {

/// Something that a log says, kept for quoting.
struct LogLine {
  Place at;
  std::string text;

  bool empty() const { return at.empty() && text.empty(); }
};

/// A record's text, line by line.
std::vector<LogLine> lines_of(const Record& record);

using RecordReader = std::function<void(const Record&)>;

/// Streams the records of a run's logs, then of its consoles, that contain one of `needles`. A file of at
/// most `whole_up_to` bytes is streamed whole, for a reader that can use the lines around those records.
Result<> read_records(const RunFiles& files, const std::vector<std::string_view>& needles,
                      const RecordReader& read, const Context& context, std::uint64_t whole_up_to = 0);

}  // namespace ptodiag::logs
