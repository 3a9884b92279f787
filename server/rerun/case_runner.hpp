#pragma once

#include "rerun/launch.hpp"

#include <memory>
#include <optional>

namespace ptodiag::rerun {

/// Runs experiments on a case. Each is a new attempt, except trials, which leave nothing in it.
class CaseRunner final : public run::Runner {
public:
  /// Every run is made as `plan` says, with its own experiment.
  CaseRunner(cases::Case subject, Plan plan) : m_subject(std::move(subject)), m_plan(std::move(plan)) {}
  ~CaseRunner() override;

  Result<run::Run> run(const run::Experiment& experiment, const Context& context) override;

  /// Starts what trials like this one need, without waiting for it. The first trial would.
  Result<> warm_up(const run::Experiment& trial, const Context& context);

  /// The attempt that was made last, for the caller to add its result and save it. Null before the first.
  Rerun* last() { return m_last ? &*m_last : nullptr; }

private:
  Result<Rerun> run_trial(Plan plan, const Context& context);

  cases::Case m_subject;
  Plan m_plan;
  std::optional<Rerun> m_last;
  fs::path m_trials;  ///< Empty until the first trial, like the two below.
  std::optional<FileLock> m_running;
  std::unique_ptr<python::WarmServer> m_server;
};

}  // namespace ptodiag::rerun
