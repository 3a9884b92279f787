#include "triage/merge.hpp"

#include "logs/line.hpp"
#include "python/script.hpp"
#include "support/lists.hpp"
#include "support/strings.hpp"
#include "triage/identity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace ptodiag::triage {
namespace {

using knowledge::Role;

/// The innermost in the user's own code; an empty one when there is none.
logs::PythonFrame users_frame(const Failure& failure) {
  const auto frame =
      std::find_if(failure.traceback.rbegin(), failure.traceback.rend(),
                   [](const logs::PythonFrame& each) { return !python::is_library_file(each.place.file); });
  return frame == failure.traceback.rend() ? logs::PythonFrame() : *frame;
}

/// What the tests that meet one mistake have in common, whatever their parameters.
struct Likeness {
  std::string kind;
  logs::PythonFrame frame;

  explicit Likeness(const Failure& failure) : frame(users_frame(failure)) {
    // An assertion goes on with the values, which differ in more than their digits.
    const std::string_view words = failure.root.exception == "AssertionError" && !frame.place.empty()
                                       ? std::string_view()
                                       : first_line(failure.cause ? failure.cause->message : failure.message);
    const bool is_bare = failure.root.test_part == logs::TestPart::verdict;
    kind = fmt::format("{} {} {} {} {} {} {}", failure.code, failure.pass, failure.rule_id,
                       failure.raised_at.str(), failure.fact("kernel_function"), failure.fact("kernel_file"),
                       is_bare ? 0 : logs::signature_of(words));
  }
};

/// A kernel that fails to compile leaves only the line that calls it, and each test has its own.
bool calls_same_kernel(const logs::PythonFrame& first, const logs::PythonFrame& second) {
  const auto callee = [](std::string_view code) { return code.substr(0, code.find('(')); };
  return !first.code.empty() && callee(first.code) == callee(second.code);
}

Role role_of(const Failure& failure, const knowledge::RuleBook& rules) {
  const knowledge::Rule* rule = rules.find(failure.rule_id);
  return rule != nullptr ? rule->role : Role::root;
}

/// After a pass has failed, an op of the next kernel raises that pass's error again.
bool repeats_pass_error(const Failure& later, const Failure& earlier) {
  return !earlier.pass.empty() && later.root.exception == "DispatchError" && later.code == earlier.code &&
         first_line(later.message) == first_line(earlier.message);
}

}  // namespace

std::vector<Failure> distinct_failures(std::vector<Failure> failures, const knowledge::RuleBook& rules) {
  const bool has_origin = std::ranges::any_of(failures, [&](const Failure& failure) {
    return role_of(failure, rules) != Role::fallout && failure.component != knowledge::Component::environment;
  });
  std::vector<Failure> distinct;
  std::vector<Likeness> likenesses;
  for (Failure& failure : failures) {
    const bool is_broken = role_of(failure, rules) == Role::fallout;
    failure.is_fallout =
        (is_broken && has_origin) || std::ranges::any_of(distinct, [&](const Failure& earlier) {
          return repeats_pass_error(failure, earlier);
        });
    Likeness likeness(failure);
    const auto is_twin = [&](std::size_t i) {
      const Likeness& other = likenesses[i];
      if (failure.is_fallout || distinct[i].is_fallout || is_broken) {
        return failure.is_fallout == distinct[i].is_fallout && failure.rule_id == distinct[i].rule_id;
      }
      const bool is_unplaced = likeness.frame.place.empty() || other.frame.place.empty();
      return likeness.kind == other.kind &&
             (likeness.frame.place == other.frame.place || (is_unplaced && failure.tests.empty()) ||
              (!failure.pass.empty() && is_same(failure, distinct[i]) &&
               calls_same_kernel(likeness.frame, other.frame)));
    };
    std::size_t twin = 0;
    while (twin < distinct.size() && !is_twin(twin)) {
      ++twin;
    }
    if (twin == distinct.size()) {
      distinct.push_back(std::move(failure));
      likenesses.push_back(std::move(likeness));
      continue;
    }
    for (const std::string& test : failure.tests) {
      add_once(distinct[twin].tests, test);
    }
  }
  // A comparison in simulation says less than the verifier's, and a runner's bare verdict says nothing.
  std::ranges::stable_sort(distinct, {}, [&](const Failure& failure) {
    const bool is_mute = role_of(failure, rules) == Role::cascade && failure.mode == FailureMode::error;
    const bool is_of_simulation =
        failure.component == knowledge::Component::simulation && failure.code.empty();
    return std::tuple(failure.is_fallout, is_mute, is_of_simulation);
  });
  return distinct;
}

}  // namespace ptodiag::triage
