#include "helpers/runner_output.hpp"

#include "support/strings.hpp"

#include <fmt/core.h>

namespace ptodiag::test {
namespace {

std::string pytest_exception(std::string_view style, const std::string& exception, int line) {
  const auto marked = [&](const std::string& first, const std::string& next) {
    return first + replace_all(exception, "\n", "\n" + next) + "\n";
  };
  if (style == "native") {
    return fmt::format(
        "Traceback (most recent call last):\n  File \"/venv/site-packages/_pytest/runner.py\", line 3, in "
        "from_call\n    func()\n  File \"ops.py\", line {}, in build\n    step()\n{}\n",
        line, exception);
  }
  if (style == "short") {
    return fmt::format("ops.py:{}: in build\n    step()\n{}", line, marked("E   ", "E   "));
  }
  if (style == "line") {
    return marked("E   ", "    ");
  }
  const std::string type = exception.substr(0, exception.find(':'));
  return fmt::format("\n    def build():\n>       step()\n{}\nops.py:{}: {}\n",
                     marked("E       ", "E       "), line, type.substr(type.rfind('.') + 1));
}

std::string pytest_report(std::string_view style, const FailedTest& test) {
  std::vector<std::string> chain;
  for (const std::string& exception : test.exceptions) {
    chain.push_back(pytest_exception(style, exception, test.line));
  }
  std::string text = style == "line" ? "" : fmt::format("{:_^80}\n", " " + test.name + " ");
  text += join(chain, "\nDuring handling of the above exception, another exception occurred:\n");
  if (!test.captured.empty()) {
    text += fmt::format("{:-^80}\n{}", " Captured stdout call ", test.captured);
  }
  if (style == "line") {
    text += fmt::format("ops.py:{}: {}\n", test.line, first_line(test.exceptions.back()));
  }
  return text;
}

}  // namespace

std::string pytest_output(std::string_view style, const std::vector<FailedTest>& tests, int passed) {
  std::string text = fmt::format("{:=^80}\n\ntest_ops.py {} [100%]\n\n", " test session starts ",
                                 std::string(tests.size(), 'F'));
  if (style != "no") {
    text += fmt::format("{:=^80}\n", " FAILURES ");
    for (const FailedTest& test : tests) {
      text += pytest_report(style, test);
    }
  }
  text += fmt::format("{:=^80}\n", " short test summary info ");
  for (const FailedTest& test : tests) {
    const std::string line =
        fmt::format("FAILED test_ops.py::{} - {}", test.name, first_line(test.exceptions.back()));
    text += shorten(line, 80) + "\n";
  }
  return text +
         fmt::format("{:=^80}\n", fmt::format(" {} failed, {} passed in 1.52s ", tests.size(), passed));
}

std::string gtest_output(std::string_view name, std::string_view printed, bool has_passed) {
  return fmt::format("[ RUN      ] {0}\n{1}[{2}] {0} (3 ms)\n", name, printed,
                     has_passed ? "       OK " : "  FAILED  ");
}

}  // namespace ptodiag::test
