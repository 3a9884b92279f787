#include "logs/verifier_log.hpp"

#include "logs/message.hpp"
#include "logs/scan.hpp"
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

Verdicts read_verdicts(const RunFiles& files, const Context& context) {
  static const Pattern compared(R"((\w+)_Pass_(\d+)_(\w+) Verify for .* result (PASS|FAILED))");
  static const Pattern threw(R"(VerifyPass failed for function (\w+), pass (\w+) \(passIndex: (\d+))");
  static const Pattern wrong_input(R"(\btensor_graph Verify for .* result FAILED)");
  Verdicts verdicts;
  const auto note = [&](const std::string& function, int number, const std::string& pass, bool has_failed) {
    PassVerdict& verdict = verdicts.functions[function][number];
    verdict = {pass, verdict.has_failed || has_failed};
  };
  const auto read = [&](const Record& record) {
    if (const auto result = compared.search(record.text)) {
      note(result->str(1), result->integer(2), result->str(3), (*result)[4] == "FAILED");
    } else if (const auto exception = threw.search(record.text)) {
      note(exception->str(1), exception->integer(3), exception->str(2), true);
    }
    verdicts.has_tensor_graph_failed = verdicts.has_tensor_graph_failed || wrong_input.found_in(record.text);
    return true;
  };
  for (const fs::path& file : files.text_files()) {
    std::ignore = scan(file, {" Verify for ", "VerifyPass failed"}, read, context);
  }
  return verdicts;
}

}  // namespace ptodiag::logs
