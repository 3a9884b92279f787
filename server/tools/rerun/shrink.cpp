#include "search/shrink.hpp"

#include "rerun/attempt.hpp"
#include "rerun/case_runner.hpp"
#include "rerun/install_record.hpp"
#include "tools/definitions.hpp"
#include "tools/rerun/reruns.hpp"

namespace ptodiag::tools {
namespace {

using search::Reproducer;

constexpr Argument<int> k_max_seconds{"max_seconds"};
constexpr int k_default_shrink_seconds = 300;

/// Replaces whatever the folder of `script` held.
Result<> lay_out(const Reproducer& reproducer, const fs::path& script) {
  std::error_code ignored;
  fs::remove_all(script.parent_path(), ignored);
  for (const auto& [name, content] : reproducer.data) {
    TRY(write_file(script.parent_path() / name, content));
  }
  return write_file(script, reproducer.script);
}

/// The scripts that the agent has left in `folder` so far, largest first.
std::vector<std::string> scripts_in(const fs::path& folder) {
  std::vector<std::string> scripts;
  for (Result<std::string> script; (script = read_file(folder / (std::to_string(scripts.size()) + ".py")));) {
    scripts.push_back(std::move(*script));
  }
  return scripts;
}

/// One call of shrink, on a case whose run has failed.
class Shrinker {
public:
  Shrinker(Call& call, const Investigation& investigation, rerun::Plan plan, triage::Failure failure)
      : m_call(call),
        m_subject(investigation.subject()),
        m_python(rerun::python_of(*investigation.manifest().plain_attempt())),
        m_plan(std::move(plan)),
        m_failure(std::move(failure)) {}
  Shrinker(const Shrinker&) = delete;
  Shrinker& operator=(const Shrinker&) = delete;
  ~Shrinker() {
    std::error_code ignored;
    fs::remove_all(m_work, ignored);
  }

  Result<Reply> run(const run::Run& captured) {
    TRY_ASSIGN(const std::vector<Reproducer> starts, search::captured_from(captured, m_failure));
    const search::ShrinkMeans means{[&](const Reproducer& start) { return cut_down(start); },
                                    [&](const Reproducer& script) { return run_cold(script); }};
    TRY_ASSIGN(const std::optional<Reproducer> best, search::shrink(m_failure, starts, means));
    std::error_code ignored;
    fs::remove_all(m_subject.reproducer().parent_path(), ignored);
    if (!best) {
      return Reply{.data = {{"script", nullptr}},
                   .text = show_lines(m_call, {say("shrink.not_reproduced")}),
                   .exit_status = 1};
    }
    TRY(lay_out(*best, m_subject.reproducer()));
    const Reproducer& first = starts.front();
    const TextArgs args{
        {"path", m_subject.reproducer().string()}, {"lines", best->lines()}, {"from", first.lines()}};
    return Reply{.data = {{"script", m_subject.reproducer().string()},
                          {"lines", {{"before", first.lines()}, {"after", best->lines()}}},
                          {"ops", {{"before", first.ops}, {"after", best->ops}}},
                          {"has_data", !best->data.empty()}},
                 .text = best->script + "\n" +
                         show_lines(m_call, {say("shrink.done", args),
                                             best->data.empty() ? Text() : say("shrink.has_data"),
                                             m_plan.computes_values() ? say("shrink.needs_values") : Text()}),
                 .next = {{"report", {{"case", m_subject.id()}, {"format", "bundle"}}}}};
  }

private:
  rerun::Plan plan_for(std::vector<std::string> arguments) const {
    rerun::Plan plan = m_plan;
    arguments.insert(arguments.begin(), m_python);
    plan.command = m_plan.command.beside(std::move(arguments));
    plan.command.cwd = m_work;
    plan.command.timeout_seconds = m_plan.command.timeout_seconds;
    return plan;
  }

  Result<std::vector<std::string>> cut_down(const Reproducer& start) {
    TRY(lay_out(start, m_work / "0.py"));
    const bool hangs = m_failure.mode == triage::FailureMode::hang;
    rerun::Plan plan = plan_for({"-c", "import sys, ptodiag_agent.shrink.reduce as r; r.main(*sys.argv[1:])",
                                 m_work, std::to_string(hangs ? m_plan.command.timeout_seconds : 0),
                                 start.keeps_kernel ? "options" : "all"});
    plan.profiles = {m_plan.computes_values() ? rerun::k_values_profile : "plain", "sieve"};
    plan.command.timeout_seconds = m_call.get(k_max_seconds).value_or(k_default_shrink_seconds);
    plan.options.label = say("shrink.cutting");
    // Kept at once, so that even a kill leaves the best so far.
    plan.options.status = [&] {
      Reproducer latest = start;
      latest.script = scripts_in(m_work).back();
      std::ignore = lay_out(latest, m_subject.reproducer());
      return say("shrink.so_far", {{"lines", latest.lines()}});
    };
    rerun::Rerun sieve{.folder = m_work / "run"};
    TRY(create_private_folder(sieve.folder));
    TRY_ASSIGN(rerun::Launch ready, rerun::prepare(m_subject, plan, sieve, m_call.context()));
    ready.command.env.erase("PTODIAG_TRACE");
    TRY(rerun::launch(ready, plan, sieve, m_call.context()));
    m_call.context().absorb_interrupt();
    return scripts_in(m_work);
  }

  Result<search::Seen> run_cold(const Reproducer& reproducer) {
    m_call.context().report(say("shrink.confirming", {{"lines", reproducer.lines()}}));
    TRY(lay_out(reproducer, m_work / m_subject.reproducer().filename()));
    const rerun::Plan plan = plan_for({m_subject.reproducer().filename()});
    TRY_ASSIGN(const run::Run made, rerun::CaseRunner(m_subject, plan).run(plan, m_call.context()));
    return look_at(m_call, made);
  }

  Call& m_call;
  cases::Case m_subject;
  fs::path m_work = m_subject.folder() / "shrinking";
  std::string m_python;
  rerun::Plan m_plan;
  triage::Failure m_failure;
};

Result<Reply> shrink(Call& call) {
  TRY_ASSIGN(const bool has_command, has_own_command(call, "shrink"));
  if (has_command) {
    TRY(reproduce_as(call));
  }
  TRY_ASSIGN(const Investigation* investigation, call.investigation());
  const cases::Case subject = investigation->subject();
  TRY_ASSIGN(rerun::Plan plan, plan_rerun(call, investigation->manifest(), cases::Purpose::shrink));
  rerun::Plan capturing = plan;
  capturing.profiles.emplace_back("capture");
  rerun::CaseRunner runner(subject, plan);
  TRY_ASSIGN(const run::Run captured, runner.run(capturing, call.context()));
  TRY_ASSIGN(const search::Seen seen, look_at(call, captured));
  if (seen.triage.failures.empty()) {
    return failed(sentences({say("shrink.nothing_failed"), seen.triage.summary}));
  }
  TRY_ASSIGN(const Reply own, Shrinker(call, *investigation, plan, seen.triage.first()).run(captured));
  TRY_ASSIGN(Reply reply, with_diagnosis(call, subject, own));
  reply.text = reply.data.value("summary", "") + "\n\n" + own.text;
  reply.next = own.next;
  return reply;
}

}  // namespace

Tool shrink_tool() {
  std::vector<Parameter> parameters = {arg::k_case, k_max_seconds};
  std::ranges::move(command_parameters(), std::back_inserter(parameters));
  return {.name = "shrink",
          .description =
              "Reduce a failing case or command to one small script that fails in the same way, for a bug "
              "report.",
          .parameters = std::move(parameters),
          .fields = {{"case", "string"}, {"script", "string?"}},
          .effect = Effect::runs,
          .handler = shrink};
}

}  // namespace ptodiag::tools
