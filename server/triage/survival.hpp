#pragma once

#include "triage/judged_error.hpp"

#include <map>
#include <optional>

namespace ptodiag::triage {

/// Tells whether a program went on after an exception that it printed outside any test's report. A chain is
/// an exception with those that it was raised from, the first raised first.
class Survival {
public:
  explicit Survival(const run::Run& run) : m_run(run) {}

  /// Whether the program itself caught it. Nothing when neither the traceback nor the script shows that.
  std::optional<bool> was_caught(const Errors& chain);

  bool was_survived(const Errors& chain);

private:
  std::optional<bool> is_guarded(const logs::PythonFrame& frame);
  bool was_hidden_by_wrapper(const Errors& chain);

  const run::Run& m_run;
  std::map<std::string, std::string> m_scripts;  ///< By the path that the run printed.
};

/// Whether the status is that of a signal or a time limit.
bool was_struck_down(const run::Run& run);

}  // namespace ptodiag::triage
