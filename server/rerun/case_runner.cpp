#include "rerun/case_runner.hpp"

#include "cases/running.hpp"
#include "rerun/attempt.hpp"
#include "rerun/switches.hpp"

namespace ptodiag::rerun {

CaseRunner::~CaseRunner() {
  m_server.reset();
  if (m_running) {
    std::error_code ignored;
    fs::remove_all(m_trials, ignored);
  }
}

Result<run::Run> CaseRunner::run(const run::Experiment& experiment, const Context& context) {
  Plan plan = m_plan;
  static_cast<run::Experiment&>(plan) = experiment;
  TRY_ASSIGN(const Rerun made,
             plan.is_trial ? run_trial(plan, context) : run_attempt(m_subject, plan, context));
  if (!plan.is_trial) {
    m_last = made;
  }
  TRY(context.check());
  return read_run(made.attempt, made.folder, plan.command, context);
}

Result<> CaseRunner::warm_up(const run::Experiment& trial, const Context& context) {
  if (!m_server) {
    process::Command like_trials = trial.command;
    like_trials.env.merge(Switches::of(trial.profiles, m_subject.folder()).env);
    TRY_ASSIGN(m_server, python::WarmServer::start(like_trials, m_subject.home(), context));
  }
  return {};
}

Result<Rerun> CaseRunner::run_trial(Plan plan, const Context& context) {
  if (!m_running) {
    // Beside the attempts, where a running mark shows that the case is in use. The name is fixed, so that the
    // next search clears what a killed one left.
    m_trials = m_subject.attempt_folder(1).parent_path() / "trials";
    if (cases::is_running(m_trials)) {
      return failed(say("fix.busy", {{"case", m_subject.id()}}));
    }
    TRY_ASSIGN(m_running, cases::mark_running(m_trials));
  }
  Rerun trial{.folder = m_trials / "latest"};
  std::error_code ignored;
  fs::remove_all(trial.folder, ignored);
  TRY(create_private_folder(trial.folder));
  TRY(warm_up(plan, context));
  plan.server = m_server.get();
  TRY_ASSIGN(const Launch ready, prepare(m_subject, plan, trial, context));
  TRY(launch(ready, plan, trial, context));
  return trial;
}

}  // namespace ptodiag::rerun
