#include "logs/runner_line.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <vector>

namespace ptodiag::logs {
namespace {

struct RunnerForm {
  RunnerLine::Kind kind;
  std::string_view needle;  ///< Spares most lines the pattern.
  Pattern pattern;          ///< Group 1 is the test, and group 2 the message.
};

/// The first that matches holds.
const std::vector<RunnerForm>& runner_forms() {
  using enum RunnerLine::Kind;
  static const std::string node = R"(\S+?\.py::[^\s\[]+(?:\[.*?\])?)";
  static const std::string worker = R"(\A(?:\[gw\d+\] (?:\[ *\d+%\] )?)?)";
  static const std::string progress = R"((?: +\[[ \d%/]+\])?\z)";
  static const std::vector<RunnerForm> forms = {
      {failures, "= ", Pattern(R"(\A=+ (?:FAILURES|ERRORS) =+\z)")},
      {passes, "= ", Pattern(R"(\A=+ (?:X?PASSES|XFAILURES) =+\z)")},
      {summary, "= ", Pattern(R"(\A=+ (?:short test summary|warnings summary|slowest |tests coverage))")},
      {heading, "_ ", Pattern(R"(\A_+ (?:ERROR (?:collecting|at \w+ of) )?(.*[^_ ].*?) _+\z)")},
      {captured, "- Captured ", Pattern(R"(\A-+ Captured [\w ]+ -+\z)")},
      {failed, ".py::", Pattern(worker + "(?:FAILED|ERROR) (" + node + R"()(?: - (.*))?\z)")},
      {failed_file, "ERROR ", Pattern(R"(\AERROR ([^\s:]+\.py)(?: - (.*))?\z)")},
      {failed, ".py::", Pattern(R"(\A()" + node + ") (?:FAILED|ERROR)" + progress)},
      {went_well, "", Pattern(worker + "(?:" + node + R"( )?(?:PASSED|SKIPPED|XFAIL|XPASS)\b)")},
      {running, ".py::", Pattern(R"(\A()" + node + R"()(?: |\z))")},
      {one_line,
       ".py:", Pattern(R"(\A\S.*?\.py:\d+: ()((?:[\w.]*(?:Error|Exception|Group|Failed): |assert ).*))")},
      {unittest_heading, ": ", Pattern(R"(\A(?:ERROR|FAIL): (\w+ \(\w+(?:\.\w+)+\).*))")},
      {gtest_run, "[ RUN ", Pattern(R"(\A\[ RUN      \] (\S+))")},
      {gtest_ok, " ] ", Pattern(R"(\[(?:       OK |  SKIPPED )\] )")},
      {gtest_failed, "[  FAILED ", Pattern(R"(\[  FAILED  \] ([^\s,]+))")},
  };
  return forms;
}

}  // namespace

std::optional<RunnerLine> read_runner_line(std::string_view line) {
  for (const RunnerForm& form : runner_forms()) {
    if (const auto match = contains(line, form.needle) ? form.pattern.search(line) : std::nullopt) {
      return RunnerLine{form.kind, match->size() > 1 ? match->str(1) : "",
                        match->size() > 2 ? match->str(2) : ""};
    }
  }
  return std::nullopt;
}

std::string heading_of(std::string_view node_id) {
  const std::string_view name = node_id.substr(0, node_id.find('['));
  const std::size_t file_end = name.find("::");
  if (file_end == std::string_view::npos) {
    return std::string(node_id);
  }
  return replace_all(name.substr(file_end + 2), "::", ".").append(node_id.substr(name.size()));
}

std::string function_of(std::string_view test) {
  const std::string_view name = test.substr(0, test.find_first_of("[ "));
  return std::string(name.substr(name.find_last_of(".:") + 1));
}

}  // namespace ptodiag::logs
