#include "cases/investigation.hpp"
#include "rerun/debugger.hpp"
#include "rerun/instrument.hpp"
#include "search/probe_policy.hpp"
#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"
#include "tools/definitions.hpp"
#include "tools/rerun/reruns.hpp"
#include "triage/identity.hpp"

#include <algorithm>
#include <span>

namespace ptodiag::tools {

namespace arg {
enum class Means { switches, gdb, instrument, watch };
constexpr auto enum_names(Means) {
  return names("switches", "gdb", "instrument", "watch");
}

constexpr Argument<Means> k_means{"means"};
constexpr Argument<Strings> k_log_at{"log_at"};
constexpr Argument<Strings> k_dump_at{"dump_at"};
constexpr Argument<bool> k_dry_run{"dry_run"};
constexpr Argument<bool> k_skip_rebuild{"skip_rebuild"};
}  // namespace arg

namespace {

constexpr std::size_t k_shown_frames = 8;
constexpr std::size_t k_shown_diff_bytes = 3000;

Result<std::vector<Place>> places_of(const Call& call, const Argument<Strings>& argument) {
  static const Pattern shape(R"(\A([\w./+-]+):([1-9]\d{0,6})\z)");
  std::vector<Place> places;
  for (const std::string& text : call.get(argument)) {
    const auto match = shape.search(text);
    if (!match) {
      return bad_input(say("rerun.bad_place", {{"text", text}}));
    }
    places.push_back({match->str(1), match->integer(2)});
  }
  return places;
}

/// One call of probe. Each way of probing adds an attempt, which becomes the subject if it shows more.
class Prober {
public:
  explicit Prober(Call& call) : m_call(call) {}

  Result<Reply> run() {
    TRY_ASSIGN(m_investigation, m_call.investigation());
    TRY(load());
    const std::optional<arg::Means> means = m_call.get(arg::k_means);
    const bool patches = means >= arg::Means::instrument;
    for (const char* parameter : {arg::k_pass.name, arg::k_log_at.name, arg::k_dump_at.name,
                                  arg::k_dry_run.name, arg::k_build_command.name, arg::k_skip_rebuild.name}) {
      if (m_call.arguments().value(parameter, Json(false)) != false && !patches) {
        return bad_input(say("rerun.needs_instrument", {{"parameter", parameter}}));
      }
    }
    if (m_call.get(arg::k_dry_run)) {
      return dry_run();
    }
    TRY_ASSIGN(m_plan, plan_rerun(m_call, manifest(), cases::Purpose::probe));
    if (patches) {
      TRY(instrument());
    }
    if (means == arg::Means::switches || (!means && lacks_switches(m_symptoms, manifest()))) {
      TRY(switch_more_on());
    }
    if (means == arg::Means::gdb || (!means && lacks_debugger(m_symptoms, manifest()))) {
      if (const Result<> debugged = debug(); !debugged) {
        TRY(m_attempts.empty() ? debugged : m_call.context().check());
        m_notes.push_back(debugged.error().message);
      }
    }
    return reply();
  }

private:
  const cases::Manifest& manifest() const { return m_investigation->manifest(); }

  Result<> load() {
    TRY_ASSIGN(const triage::Triage triaged, m_investigation->triage(nullptr));
    TRY_ASSIGN(const run::Run* const run, m_investigation->run());
    m_symptoms = {triaged.verdict != triage::Verdict::ok, triaged.first(), run->dumps().file_count() > 0,
                  run->dumps().unfinished_pass().value_or(graph::UnfinishedPass()).pass};
    return {};
  }

  Result<> switch_more_on() {
    rerun::Plan plan = m_plan;
    plan.profiles.emplace_back("checks");
    plan.probe = run::Probe::switches;
    plan.means = say("rerun.means_switches");
    TRY_ASSIGN(rerun::Rerun run, rerun::run_attempt(m_investigation->subject(), plan, m_call.context()));
    TRY(m_call.context().check());
    TRY_ASSIGN(const search::Seen seen, look_at(m_call, run.attempt));
    run.attempt.failed_pass = seen.triage.first().pass;
    return record(run, judge_switches(m_symptoms, seen.triage.first(), run.attempt));
  }

  Result<> debug() {
    rerun::Plan plan = m_plan;
    plan.command.timeout_seconds =
        m_call.get(arg::k_timeout).value_or(debugger_seconds(m_symptoms, manifest()));
    TRY_ASSIGN(rerun::Rerun run, rerun::run_under_gdb(m_investigation->subject(), plan, m_call.context()));
    TRY(m_call.context().check());
    return record_evidence(run, !run.attempt.stack.empty());
  }

  /// The culprit of a run's first failure, and the ops that it damaged.
  Result<rerun::Instrumentation> watch_for(const run::Run& run) {
    TRY_ASSIGN(const search::Seen seen, look_at(m_call, run));
    TRY_ASSIGN(const analyse::Diagnosis diagnosis, explain_run(m_call, run, seen));
    const analyse::Finding& finding = diagnosis.finding();
    const graph::FunctionDumps* const function = run.dumps().failing_function(finding.function);
    rerun::Instrumentation wanted{.pass = finding.culprit_pass,
                                  .function = function != nullptr ? function->name : ""};
    if (function != nullptr && !wanted.pass.empty()) {
      std::ranges::transform(finding.ops, std::back_inserter(wanted.watched), &analyse::SuspectOp::magic);
    }
    return wanted;
  }

  Result<rerun::Instrumentation> instrumentation() {
    TRY_ASSIGN(m_checkout, m_call.checkout());
    if (m_checkout == nullptr) {
      return bad_input(say("rerun.no_checkout"));
    }
    rerun::Instrumentation wanted{.pass = m_call.has(arg::k_pass) ? m_call.get(arg::k_pass)
                                                                  : m_symptoms.running_pass()};
    if (m_call.get(arg::k_means) == arg::Means::watch) {
      TRY_ASSIGN(const run::Run* const run, m_investigation->run_on_disk());
      TRY_ASSIGN(wanted, watch_for(*run));
      if (wanted.watched.empty()) {
        return bad_input(say("rerun.nothing_to_watch"));
      }
    }
    if (wanted.pass.empty()) {
      return bad_input(say("rerun.which_pass"));
    }
    TRY_ASSIGN(wanted.log_at, places_of(m_call, arg::k_log_at));
    TRY_ASSIGN(wanted.dump_at, places_of(m_call, arg::k_dump_at));
    return wanted;
  }

  Result<Reply> dry_run() {
    TRY_ASSIGN(const rerun::Instrumentation wanted, instrumentation());
    TRY_ASSIGN(const std::vector<rerun::FilePatch> patches, rerun::plan_patches(*m_checkout, wanted));
    const fs::path file = m_investigation->subject().folder() / "instrumentation.diff";
    TRY(write_file(file, rerun::diff_of(patches, true)));
    TRY_ASSIGN(const process::Command build, build_command(m_call, m_checkout->root(), {}));
    m_notes.push_back(say("rerun.dry_run", {{"file", file.string()}, {"command", build.str()}}));
    show_diff(patches);
    Reply shown = own_reply();
    shown.next = {m_call.again({{"dry_run", nullptr}})};
    return shown;
  }

  Result<> instrument() {
    rerun::InstrumentPlan plan{.home = m_call.workspace().store.home(),
                               .rebuilds = !m_call.get(arg::k_skip_rebuild)};
    TRY_ASSIGN(plan.wanted, instrumentation());
    if (m_call.has(arg::k_build_command) || !rerun::builds_itself(m_plan.command)) {
      TRY_ASSIGN(plan.build, build_command(m_call, m_checkout->root(), m_plan.command));
    }
    TRY_ASSIGN(rerun::InstrumentedRun done, rerun::run_instrumented(m_investigation->subject(), *m_checkout,
                                                                    plan, m_plan, m_call.context()));
    m_is_build_instrumented = done.is_build_instrumented;
    if (plan.wanted.watched.empty()) {  // A watch touches every line.
      show_diff(done.patches);
    }
    m_call.context().absorb_interrupt();  // The user must hear what state the build is in.
    const Result<> recorded = plan.wanted.watched.empty() ? record_evidence(done.run, done.has_evidence)
                                                          : record_watch(plan.wanted, done);
    return recorded.map_error([&](const Error& error) { return error.leaving(sentences(done.run.notes)); });
  }

  /// Ops are known by their numbers, which another run may give to others. So the watched run has to show the
  /// same damage to the same ops.
  Result<> record_watch(const rerun::Instrumentation& wanted, rerun::InstrumentedRun& done) {
    TRY_ASSIGN(const run::Run run,
               rerun::read_run(done.run.attempt, done.run.folder, manifest().command, m_call.context()));
    TRY_ASSIGN(const rerun::Instrumentation again, watch_for(run));
    if (again.pass != wanted.pass || again.watched != wanted.watched) {
      done.run.attempt.result = say("rerun.watch_differs");
    } else if (done.has_evidence) {
      done.run.attempt.failed_pass = wanted.pass;
      m_has_new_evidence = true;
    }
    return store(done.run);
  }

  void show_diff(const std::vector<rerun::FilePatch>& patches) {
    m_diff = shorten(printable(rerun::diff_of(patches, false)), k_shown_diff_bytes);
  }

  Result<> record_evidence(rerun::Rerun& run, bool has_evidence) {
    TRY_ASSIGN(const search::Seen seen, look_at(m_call, run.attempt));
    if (has_evidence) {
      run.attempt.failed_pass = seen.triage.first().pass;
    }
    return record(run, judge_evidence(m_symptoms, seen.triage.first(), run.attempt, has_evidence));
  }

  Result<> store(const rerun::Rerun& run) {
    m_attempts.push_back(run.attempt);
    m_notes.insert(m_notes.end(), run.notes.begin(), run.notes.end());
    return rerun::save_attempt(m_investigation->subject(), run);
  }

  Result<> record(rerun::Rerun& run, search::Judgement judgement) {
    const cases::Case subject = m_investigation->subject();
    if (run.attempt.outcome->succeeded()) {
      judgement = {say("rerun.not_reproduced")};
    } else if (run.attempt.outcome->ending == process::Ending::interrupted) {
      judgement = {describe_ending(run.attempt)};
    }
    run.attempt.result = judgement.result;
    TRY(store(run));
    if (judgement.tells_more) {
      TRY(subject.update([&](cases::Manifest& stored) {
        if (stored.first_symptom.empty()) {
          stored.first_symptom = triage::describe(m_symptoms.failure);
        }
        rerun::make_subject(stored, run);
      }));
      m_has_new_evidence = true;
    }
    TRY_ASSIGN(m_investigation, m_call.investigate(subject));
    return judgement.tells_more ? load() : Result<>();
  }

  Reply own_reply() const {
    Reply own{.data = {{"case", m_investigation->subject().id()},
                       {"new_evidence", m_has_new_evidence},
                       {"probes", Json::array()},
                       {"build_instrumented", m_is_build_instrumented},
                       {"diff", string_or_null(m_diff)},
                       {"notes", m_call.show_all(m_notes)}},
              .text = m_diff};
    for (const cases::Attempt& attempt : m_attempts) {
      std::vector<std::string> frames;
      for (const logs::Frame& frame :
           std::span(attempt.stack).first(std::min(attempt.stack.size(), k_shown_frames))) {
        frames.push_back(rerun::describe_frame(frame));
      }
      own.data["probes"].push_back({{"attempt", attempt.number},
                                    {"means", m_call.show(attempt.means)},
                                    {"result", m_call.show(attempt.result)},
                                    {"stack", frames},
                                    {"temporary_dump", string_or_null(attempt.temporary_dump)}});
      own.text += show_lines(
          m_call, {say("rerun.probe_line",
                       {{"number", attempt.number}, {"text", sentences({attempt.means, attempt.result})}})});
      own.text += frames.empty() ? "" : "    " + join(frames, "\n    ") + "\n";
      own.text += attempt.temporary_dump.empty() ? "" : "    " + attempt.temporary_dump + "\n";
    }
    own.text += show_lines(m_call, m_notes);
    return own;
  }

  Result<Reply> reply() {
    const cases::Case subject = m_investigation->subject();
    if (m_attempts.empty()) {
      m_notes.push_back(say(m_symptoms.has_failed ? "rerun.nothing_lacking" : "rerun.nothing_failed"));
    }
    Reply own = own_reply();
    if (!m_has_new_evidence && m_symptoms.has_failed && !m_symptoms.running_pass().empty() &&
        m_call.get(arg::k_means) < arg::Means::instrument) {
      own.next = {{"probe", {{"case", subject.id()}, {"means", "instrument"}, {"dry_run", true}}}};
    }
    return m_attempts.empty() ? own : with_diagnosis(m_call, subject, own);
  }

  Call& m_call;
  Investigation* m_investigation = nullptr;
  const checkout::Checkout* m_checkout = nullptr;
  rerun::Plan m_plan;
  search::Symptoms m_symptoms;

  // What this call has done.
  std::vector<cases::Attempt> m_attempts;
  std::vector<Text> m_notes;
  std::string m_diff;
  bool m_has_new_evidence = false;
  bool m_is_build_instrumented = false;
};

}  // namespace

Tool probe_tool() {
  return {
      .name = "probe",
      .description =
          "Rerun a case for evidence it lacks: more checks, then gdb. means=watch finds the culprit pass's "
          "line. Only it and instrument patch, rebuild and restore the checkout.",
      .parameters = {arg::k_case, arg::k_means, arg::k_pass, arg::k_log_at, arg::k_dump_at, arg::k_dry_run,
                     arg::k_build_command, arg::k_skip_rebuild, arg::k_timeout, arg::k_source},
      .fields = {{"case", "string"}, {"new_evidence", "boolean"}, {"probes", "array"}, {"notes", "array"}},
      .effect = Effect::runs,
      .handler = [](Call& call) { return Prober(call).run(); }};
}

}  // namespace ptodiag::tools
