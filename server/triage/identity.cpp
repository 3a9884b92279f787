#include "triage/identity.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"
#include "triage/signature.hpp"

#include <algorithm>
#include <tuple>

namespace ptodiag::triage {
namespace {

auto identity_of(const Failure& failure) {
  // Where a silent run's log ends is a matter of timing.
  return std::tuple(failure.mode, failure.code, failure.pass, failure.rule_id, failure.root.exception,
                    failure.is_silent() ? "" : signature_of(failure.message),
                    failure.cause ? signature_of(failure.cause->message) : "");
}

}  // namespace

bool is_same(const Failure& first, const Failure& second) {
  if (!first.compiler_errors.empty() && !second.compiler_errors.empty()) {
    // Kernels are built in parallel, so which error comes first is a matter of timing.
    const auto leads_in = [](const Failure& one, const Failure& other) {
      return std::ranges::count(other.compiler_errors, one.compiler_errors.front()) > 0;
    };
    return leads_in(first, second) && leads_in(second, first);
  }
  return identity_of(first) == identity_of(second);
}

bool is_same_kind(Failure first, Failure second) {
  static const Pattern number(R"((\b|_)\d+(?:, \d+)*\b)");
  for (Failure* failure : {&first, &second}) {
    failure->message = number.replace_all(first_line(failure->message), "");
  }
  return is_same(first, second);
}

Text describe(const Failure& failure) {
  if (failure.is_silent()) {
    const Text silence = say(failure.mode == FailureMode::hang ? "rerun.silent_hang" : "rerun.silent_end");
    return failure.pass.empty() ? silence
                                : fill("{pass}: {silence}", {{"pass", failure.pass}, {"silence", silence}});
  }
  const std::string source(
      trim(failure.code + " " + (failure.pass.empty() ? failure.root.exception : failure.pass)));
  const std::string& message = failure.cause ? failure.cause->message : failure.message;
  return (source.empty() ? "" : source + ": ") + shorten(first_line(trim(message)), 240);
}

Text describe(const Triage& triaged) {
  return triaged.failures.empty() ? triaged.summary : describe(triaged.failures.front());
}

}  // namespace ptodiag::triage
