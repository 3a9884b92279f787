#include "logs/verifier_log.hpp"

#include "logs/message.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

namespace ptodiag::logs {

bool is_verifier_log(const fs::path& file) {
  return file.filename() == "interpreter.log" || file.filename() == "verify_exception.log";
}

std::vector<fs::path> find_verifier_logs(const std::vector<fs::path>& outputs) {
  std::vector<fs::path> found;
  for (const fs::path& output : outputs) {
    for (const fs::directory_entry& folder : list_folder(output)) {
      if (!folder.path().filename().native().starts_with("verify")) {
        continue;
      }
      for (const fs::directory_entry& file : list_folder(folder)) {
        if (is_verifier_log(file)) {
          found.push_back(file);
        }
      }
    }
  }
  return found;
}

std::optional<Record> read_verifier_error(const Entry& line, const fs::path& file) {
  // The time before it went with the prefixes: "[2026-03-16 10:02:24][ERROR][tid:7] ErrCode: FB4001! ...".
  static const Pattern header(R"(\A\[ERROR\]\[tid:(\d+)\] )");
  // 0.2.0 writes the bare message.
  static const Pattern mismatch(R"(\A\S+ Verify for \d+ data view list index \d+ result FAILED\z)");
  const auto match = line.text.starts_with("[ERROR][") ? header.search(line.text) : std::nullopt;
  if (!match && !(line.text.ends_with("FAILED") && mismatch.found_in(line.text))) {
    return std::nullopt;
  }
  Record record = to_record(line, file);
  record.level = Level::error;
  record.module = "VERIFY";
  if (match) {
    record.thread = match->integer(1);
    read_message(std::string_view(line.text).substr((*match)[0].size()), record);
  } else {
    record.code = "FB4001";
  }
  return record;
}

}  // namespace ptodiag::logs
