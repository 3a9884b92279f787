#include "triage/judged_error.hpp"

#include "logs/line.hpp"
#include "logs/log_name.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::triage {

using knowledge::Role;
using logs::Origin;
using logs::Record;

JudgedError judge(const logs::Incident& incident, const knowledge::RuleBook& rules,
                  std::string_view circumstances) {
  const Record& record = incident.record;
  std::string subject = record.exception.empty() ? record.message : record.exception + ": " + record.message;
  const bool is_own = is_own_python(record);
  if (record.exception == "AssertionError" && is_own) {
    subject += "\n" + record.traceback.back().code;  // A bare assert says nothing else.
  }
  const std::string outermost = record.traceback.empty() ? "" : record.traceback.front().place.file;
  std::string context = join({record.code, record.code_name, record.site.base_name(), outermost}, " ");
  context.append(circumstances.empty() ? "" : " ").append(circumstances);
  context += record.marks.is_expectation ? " expectation" : "";
  context += record.test_part == logs::TestPart::verdict ? " bare-verdict" : "";
  context += is_own ? " own-python" : "";
  std::string stack;
  for (const logs::PythonFrame& frame : record.traceback) {
    stack += join({frame.place.file, frame.function, frame.code}, " ") + "\n";
  }
  for (const logs::Frame& frame : record.backtrace) {
    stack += frame.function + "\n";
  }
  return {&incident, rules.match(subject, context, stack).value_or(knowledge::RuleMatch())};
}

bool is_own_python(const Record& record) {
  return record.code.empty() && !record.traceback.empty() && !record.marks.is_expectation &&
         !record.marks.is_parser_diagnostic && !record.exception.ends_with("ParserError") &&
         std::ranges::none_of(record.traceback, [](const logs::PythonFrame& frame) {
           return contains(frame.place.file, "/pypto/") || contains(frame.place.file, "/pypto_pro/");
         });
}

bool is_logged_by_pypto(const JudgedError& error) {
  return error.record().logger == "PYPTO" && error.record().level == logs::Level::error;
}

bool is_thrown(const JudgedError& error) {
  const Record& record = error.record();
  return record.logger.empty() && (record.origin == Origin::exception || record.origin == Origin::crash);
}

bool can_be_root(const JudgedError& error) {
  return error.role() != Role::cascade && error.role() != Role::harmless;
}

bool quotes(const Errors& errors, const Record& record) {
  const std::string_view words = trim(first_line(record.message));
  return !words.empty() && std::ranges::any_of(errors, [&](const JudgedError& error) {
    return contains(error.record().message, words);
  });
}

bool are_alike(const Record& first, const Record& second) {
  return logs::signature_of(first.message) == logs::signature_of(second.message);
}

std::string process_of(const Record& record) {
  if (!record.rank.empty()) {
    return record.rank_name();
  }
  const fs::path file = record.found_at.file;
  if (const auto name = logs::LogName::of(file)) {
    return "pid " + std::to_string(name->pid);
  }
  // torchrun --log-dir gives each rank a folder.
  const std::string folder = file.parent_path().filename();
  return file.stem() == "stderr" && parse_integer(folder) ? "rank " + folder : file.filename().string();
}

bool has_wrappers_code(const Record& record) {
  return record.origin == Origin::exception && record.code.starts_with("F0") && record.code_name.empty() &&
         record.site.empty();
}

std::string message_of(const Record& record) {
  static const Pattern wrapper(R"(\A(?:|DispatchError|FeError|Pypto\w*|\w*ParserError)\z)");
  const bool names_class = record.code.empty() && !wrapper.found_in(record.exception);
  return names_class ? record.exception + (record.message.empty() ? "" : ": ") + record.message
                     : record.message;
}

}  // namespace ptodiag::triage
