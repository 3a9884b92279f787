#include "triage/survival.hpp"

#include "python/script.hpp"
#include "support/encoding.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <span>

namespace ptodiag::triage {
namespace {

using logs::Handler;
using logs::Record;

bool has_output_after(const Record& last) {
  return last.lines_after + last.loose_lines > 0;
}

/// The end of what the program printed after the exception.
std::string last_words(const Record& last, const logs::Digest& log) {
  const std::vector<std::string_view> lines = split_lines(last.text);
  std::string words;
  const auto loose = std::min(static_cast<std::size_t>(last.loose_lines), lines.size());
  for (const std::string_view line : std::span(lines).last(loose)) {
    words.append(line).append("\n");
  }
  for (const Record& line : log.console_tail) {
    if (line.found_at.file == last.found_at.file && line.found_at.line > last.found_at.line) {
      words.append(line.text).append("\n");
    }
  }
  return words;
}

bool tell_of_failure(std::string_view words) {
  static const Pattern none(R"((?i)\b(?:0|no) (?:fail|error)\w*|\b(?:fail|error)\w*\W{1,2}0\b)");
  static const Pattern failure(R"((?i)\bfail|\berrors?\b|失败|错误)");
  return failure.found_in(none.replace_all(words, ""));
}

bool tell_of_success(std::string_view words) {
  static const Pattern success(R"((?i)\b(?:ok|pass(?:ed)?|done|success\w*|finished)\b|成功|通过|完成)");
  return success.found_in(words) && !tell_of_failure(words);
}

bool came_through_pypto(const Errors& chain) {
  return !std::ranges::all_of(chain, is_own_python, &JudgedError::record);
}

}  // namespace

/// Whether a statement at a module's top level stands in a `try`.
std::optional<bool> Survival::is_guarded(const logs::PythonFrame& frame) {
  constexpr std::size_t k_max_script_bytes = std::size_t{1} << 20U;
  const auto [script, is_new] = m_scripts.try_emplace(frame.place.file);
  if (const auto file =
          is_new ? python::find_script(frame.place.file, m_run.files().scripts) : std::nullopt) {
    script->second = read_text(m_run.as_it_ran(*file), k_max_script_bytes).value_or("");
  }
  const std::vector<std::string_view> lines = split_lines(script->second);
  const auto number = static_cast<std::size_t>(frame.place.line);
  if (number == 0 || number > lines.size() || frame.code.empty() ||
      !contains(lines[number - 1], frame.code)) {
    return std::nullopt;
  }
  static const Pattern opens_try(R"(\A\s*try\s*:)");
  std::size_t indent = std::string_view::npos;
  for (std::size_t i = number; i-- > 0 && indent > 0;) {
    const std::size_t own = lines[i].find_first_not_of(" \t\r");
    if (own < indent && lines[i][own] != '#') {
      if (opens_try.found_in(lines[i])) {
        return true;
      }
      indent = own;
    }
  }
  return false;
}

std::optional<bool> Survival::was_caught(const Errors& chain) {
  const Record& last = chain.back().record();
  // PyPTO prints these two as it raises, so no traceback after them means that nothing uncaught came of it.
  if (last.handler == Handler::program || last.marks.is_echo || last.marks.is_parser_diagnostic) {
    return true;
  }
  if (last.handler != Handler::interpreter) {
    return std::nullopt;
  }
  const auto top = std::ranges::find(last.traceback, "<module>", &logs::PythonFrame::function);
  const auto guarded = top == last.traceback.end() ? std::nullopt : is_guarded(*top);
  // A `try` may not catch this class, or may raise it again.
  return guarded == true && !has_output_after(last) && m_run.exit_code() != 0 ? std::nullopt : guarded;
}

/// Whether status 0 is that of `| tee` or of a script that went on, and not that of the program.
bool Survival::was_hidden_by_wrapper(const Errors& chain) {
  const Record& last = chain.back().record();
  if (last.origin == logs::Origin::crash) {
    return last.lines_after == 0;
  }
  const std::optional<bool> caught = was_caught(chain);
  if (last.handler != Handler::interpreter || caught == true) {
    return false;
  }
  const std::vector<std::string>& argv = m_run.command().argv;
  const bool was_run_directly = argv.size() > 1 &&
                                fs::path(argv[0]).filename().native().starts_with("python") &&
                                last.traceback.front().place.file.ends_with(argv[1]);
  return !was_run_directly && (!has_output_after(last) || (caught == false && came_through_pypto(chain)));
}

bool Survival::was_survived(const Errors& chain) {
  const Record& last = chain.back().record();
  const logs::Digest& log = m_run.log();
  const std::optional<int> status = m_run.exit_code();
  if (last.handler == Handler::nobody) {
    return true;
  }
  if (log.tests && log.last_summary.file == last.found_at.file &&
      log.last_summary.line > last.found_at.line) {
    // Only a program that ran before the tests can have failed then.
    return last.handler != Handler::interpreter || log.tests->has_failures() || status.value_or(0) == 0;
  }
  if (status == 0) {
    return !was_hidden_by_wrapper(chain);
  }
  const std::optional<bool> caught = was_caught(chain);
  if (was_struck_down(m_run)) {
    // PyPTO may crash or hang while an uncaught exception shuts it down, and a dead thread may be waited for.
    return last.handler == Handler::interpreter
               ? caught.value_or(last.lines_after > 0)
               : last.handler == Handler::program || (caught == true && has_output_after(last));
  }
  if (caught != true || !has_output_after(last)) {
    return false;
  }
  // A harness catches each case's error, prints it, and at the end says that some failed.
  const std::string words = last_words(last, log);
  const bool may_fail_a_case = came_through_pypto(chain) || last.exception == "AssertionError";
  return status ? !(may_fail_a_case && tell_of_failure(words)) : tell_of_success(words);
}

bool was_struck_down(const run::Run& run) {
  constexpr int k_last_signal = 64;
  const int status = run.exit_code().value_or(0);
  return status == process::k_timeout_status ||
         (status > process::k_signal_base && status <= process::k_signal_base + k_last_signal);
}

}  // namespace ptodiag::triage
