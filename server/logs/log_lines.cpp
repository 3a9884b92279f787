#include "logs/log_lines.hpp"

#include "logs/scan.hpp"
#include "support/strings.hpp"

namespace ptodiag::logs {

std::vector<LogLine> lines_of(const Record& record) {
  std::vector<LogLine> lines;
  Place at = record.found_at;
  for (const std::string_view line : split_lines(record.text)) {
    lines.push_back({at, std::string(line)});
    ++at.line;
  }
  return lines;
}

Result<> read_records(const RunFiles& files, const std::vector<std::string_view>& needles,
                      const RecordReader& read, const Context& context, std::uint64_t whole_up_to) {
  const auto visit = [&](const Record& record) {
    read(record);
    return true;
  };
  for (const fs::path& file : files.text_files()) {
    const bool is_small = Fingerprint::of(file).size <= whole_up_to;
    TRY(scan(file, is_small ? std::vector<std::string_view>() : needles, visit, context));
  }
  return {};
}

}  // namespace ptodiag::logs
