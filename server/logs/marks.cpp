#include "logs/marks.hpp"

#include "logs/record.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

namespace ptodiag::logs {
namespace {

void mark_jit_step(const Record& record, Marks& marks) {
  static const Pattern wrapper(R"(Failed to (?:(parse)|(compile)|call JIT) function '([^']*)')");
  if (const auto match = wrapper.search(record.text)) {
    marks.kernel = match->str(3);
    marks.jit_step = JitStep::call;
    if (!(*match)[1].empty()) {
      marks.jit_step = JitStep::parse;
    } else if (!(*match)[2].empty()) {
      marks.jit_step = JitStep::compile;
    }
  } else if (const auto echo = echo_prefix().search(record.text)) {
    marks.kernel = echo->str(1);
  } else if (!record.traceback.empty() && record.traceback.back().code.ends_with(".EndFunction()")) {
    marks.jit_step = JitStep::end_function;
  }
}

}  // namespace

const Pattern& echo_prefix() {
  static const Pattern pattern(R"(\A.{0,60}\bERROR\b.{0,60}\bRecord function (\w+) failed: )");
  return pattern;
}

Marks marks_of(const Record& record) {
  static const Pattern gave_up(R"((?:Run|check(?: the necessary items)? of) pass [<\[](\w+)[>\]] failed)");
  static const Pattern assertion(R"(\A(?:ASSERT|ASSERTION|CHECK) FAILED)");
  static const Pattern diagnostic(R"(\A(?:ERROR|INTERNAL BUG) .+?:\d+:\d+: )");
  static const Pattern expectation(R"(\A.+:\d+: Failure(?:\n|\z))");
  Marks marks{.ends_compiling = record.message.starts_with("Run pass <"),
              .is_from_terminate_handler = contains(first_line(record.text), "Caught exception: "),
              .is_assertion = assertion.found_in(record.message),
              .is_parser_diagnostic = diagnostic.found_in(record.text),
              .is_echo = echo_prefix().found_in(record.text),
              .is_expectation = expectation.found_in(record.text)};
  if (const auto match = gave_up.search(record.message)) {
    marks.failed_pass = match->str(1);
  }
  mark_jit_step(record, marks);
  return marks;
}

}  // namespace ptodiag::logs
