#pragma once

#include "knowledge/rules.hpp"
#include "logs/record.hpp"

#include <optional>
#include <string>
#include <vector>

namespace ptodiag::triage {

using knowledge::FailureMode;

/// One distinct way in which a run failed. Triage settles all of it, and no analyser changes any.
struct Failure {
  knowledge::Component component = knowledge::Component::environment;
  knowledge::Category category = knowledge::Category::other;
  FailureMode mode = FailureMode::error;
  bool is_unplaced =
      false;         ///< Nothing shows the stage, so `component` is only that of the code that logged it.
  std::string code;  ///< As today's PyPTO prints it.
  std::string masked_code;  ///< Of a later error that the run ended on, and that only hid this one.
  std::string pass;         ///< The one that was running.
  std::string function;     ///< The one being compiled, as the dumps name it.
  std::string message;
  Place raised_at;

  logs::Record root;                         ///< Without text when the run died silently.
  std::optional<logs::Record> cause;         ///< Explains `root`; see knowledge::Role::cause.
  std::vector<logs::Record> cascade;         ///< The other errors, in order. The first few often add detail.
  std::optional<logs::Record> generated_op;  ///< The "Gen OP IS" record, for a failure in CodeGen.
  std::vector<logs::PythonFrame> traceback;
  std::vector<std::string> compiler_errors;  ///< For a failed build of the kernels, without their places.

  std::vector<std::string> tests;  ///< Those that it failed, with their parameters.
  std::vector<std::string>
      peers;                ///< The ranks or processes that failed in the same way, the first one first.
  bool is_fallout = false;  ///< It only happened because an earlier failure left PyPTO broken.

  std::string rule_id;
  knowledge::Method method;
  TextArgs facts;  ///< The rule's named groups.

  bool is_silent() const { return root.text.empty(); }

  /// A fact as text; empty when absent.
  std::string fact(std::string_view name) const {
    const auto found = facts.find(name);
    return found == facts.end() ? std::string() : found->second.en;
  }
};

/// The kinds of experiment that bring evidence which a run lacks.
enum class Followup {
  none,     ///< The user has to supply it.
  rerun,    ///< With logs and dumps on.
  profile,  ///< A rerun with the debug settings for generated kernels.
  probe,
  values,  ///< A rerun with the kernels computed on the CPU.
};
constexpr auto enum_names(Followup) {
  return names("none", "rerun", "profile", "probe", "values");
}

/// A gap in the evidence, and the one command that would close it.
struct Missing {
  Text what;
  Text how;
  Followup followup = Followup::none;
};

enum class Verdict { inconclusive, ok, failed };
constexpr auto enum_names(Verdict) {
  return names("inconclusive", "ok", "failed");
}

/// Whether a run failed, and in which ways.
struct Triage {
  Verdict verdict = Verdict::inconclusive;
  std::vector<Failure> failures;       ///< Some when the verdict is `failed`. The one to mend first is first.
  std::vector<logs::Record> harmless;  ///< Noise, and errors that the program survived.
  Text summary;                        ///< These two are for the other verdicts.
  std::vector<Missing> missing;

  /// The first failure; an empty one when there is none.
  Failure first() const { return failures.empty() ? Failure() : failures.front(); }
};

}  // namespace ptodiag::triage
