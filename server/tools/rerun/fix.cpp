#include "rerun/case_runner.hpp"
#include "rerun/proven_patch.hpp"
#include "search/proposal.hpp"
#include "tools/definitions.hpp"
#include "tools/rerun/fix_views.hpp"
#include "tools/rerun/reruns.hpp"
#include "triage/values.hpp"

#include <algorithm>

namespace ptodiag::tools {

namespace arg {
constexpr Argument<bool> k_apply{"apply"};
constexpr Argument<Strings> k_try{"try"};
constexpr Argument<int> k_max_trials{"max_trials"};
}  // namespace arg

namespace {

constexpr int k_default_trials = 24;
constexpr int k_least_seconds = 300;
/// A run that gets through takes longer than the one that failed early.
constexpr int k_slack = 10;

/// Whether the user's files are still those that the run saw.
bool is_current(const run::Run& run) {
  const fs::path copies = run.trace().copy_of("/");
  std::error_code error;
  const fs::recursive_directory_iterator all(copies, error);
  return !error && std::all_of(begin(all), end(all), [&](const fs::directory_entry& copy) {
    return !copy.is_regular_file() ||
           read_file(copy).value_or("") ==
               read_file("/" / copy.path().lexically_relative(copies)).value_or("");
  });
}

bool lacks_values(const analyse::Finding& finding) {
  return std::ranges::count(finding.missing, triage::Followup::values, &triage::Missing::followup) > 0;
}

/// One call of fix.
class Fixer {
public:
  explicit Fixer(Call& call) : m_call(call) {}

  Result<Reply> run() {
    TRY_ASSIGN(const bool has_command, has_own_command(m_call, "fix"));
    TRY(has_command ? reproduce() : Result<>());
    TRY_ASSIGN(m_investigation, m_call.investigation());
    m_reply = no_fix(m_investigation->subject());
    // What is applied is what was shown, and never the find of a second search.
    if (const cases::Attempt* proof = manifest().proof();
        proof != nullptr && m_call.get(arg::k_apply) && !m_call.has(arg::k_try)) {
      return conclude(*proof);
    }
    TRY_ASSIGN(m_plan, plan_rerun(m_call, manifest(), cases::Purpose::fix));
    TRY(quest());  // Refuses a mistake in the caller's candidates before anything more is run.
    TRY_ASSIGN(const run::Run* failed, m_investigation->run());
    const bool is_fresh = manifest().plain_attempt() == manifest().subject_attempt() && is_current(*failed) &&
                          (manifest().proof() == nullptr || m_call.has(arg::k_try));
    if (!has_command && (!is_fresh || !m_plan.command.inherited.missing_secrets().empty())) {
      TRY(reproduce());
    }
    return mend();
  }

private:
  const cases::Manifest& manifest() const { return m_investigation->manifest(); }

  Result<Reply> mend() {
    m_reply = no_fix(m_investigation->subject());
    TRY_ASSIGN(m_plan, plan_rerun(m_call, manifest(), cases::Purpose::fix));
    TRY_ASSIGN(const run::Run* failed, m_investigation->run());
    TRY_ASSIGN(const search::Examined start, examine(*failed));
    if (start.seen.triage.verdict == triage::Verdict::ok || start.seen.was_stopped) {
      const Text why = say(start.seen.was_stopped ? "fix.cut_short" : "fix.nothing_failed");
      m_reply.data["why"] = m_call.show(why);
      m_reply.text = show_lines(m_call, {why});
      m_reply.exit_status = start.seen.was_stopped ? 1 : 0;
      return with_diagnosis(m_call, m_investigation->subject(), m_reply);
    }
    std::optional<cases::Attempt> proof;
    if (!m_lacks_values || m_plan.computes_values() || !start.findings.front().method.solver.empty()) {
      TRY_ASSIGN(proof, look_for_fix(start));
    }
    if (!proof && m_lacks_values && !m_plan.computes_values()) {
      TRY(reproduce(rerun::k_values_profile));
      return mend();
    }
    return proof ? conclude(*proof) : with_diagnosis(m_call, m_investigation->subject(), m_reply);
  }

  Result<> reproduce(std::string_view profile = {}) {
    TRY(reproduce_as(m_call, profile));
    TRY_ASSIGN(m_investigation, m_call.investigation());
    return {};
  }

  Result<search::Examined> examine(const run::Run& run) {
    TRY_ASSIGN(search::Seen seen, look_at(m_call, run));
    TRY_ASSIGN(analyse::Diagnosis diagnosis, explain_run(m_call, run, seen));
    const python::Comparison* mismatch = diagnosis.finding().category == knowledge::Category::precision
                                             ? triage::mismatch_of(run, diagnosis.finding())
                                             : nullptr;
    m_lacks_values = m_lacks_values || std::ranges::any_of(diagnosis.findings, lacks_values);
    return search::Examined{std::move(seen), std::move(diagnosis.findings),
                            mismatch != nullptr ? std::optional(*mismatch) : std::nullopt};
  }

  Result<search::FixQuest> quest() const {
    search::FixQuest wanted{.trial = m_plan,
                            .max_trials = m_call.get(arg::k_max_trials).value_or(k_default_trials)};
    if (int& limit = wanted.trial.command.timeout_seconds; limit == 0) {
      limit = std::max(
          k_least_seconds,
          k_slack *
              static_cast<int>(manifest().subject_attempt()->outcome.value_or(process::Outcome()).seconds));
    }
    wanted.trial.is_trial = true;
    wanted.proof = {m_plan.command, m_plan.computes_values() ? m_plan.profiles : Strings{"plain"}};
    if (int& limit = wanted.proof.command.timeout_seconds; limit == 0) {
      limit = k_slack * wanted.trial.command.timeout_seconds;
    }
    for (const std::string& text : m_call.get(arg::k_try)) {
      TRY_ASSIGN(wanted.candidates.emplace_back(), search::parse_proposal(text, m_plan.command.cwd));
    }
    return wanted;
  }

  /// Returns the attempt that proved one, if any did.
  Result<std::optional<cases::Attempt>> look_for_fix(const search::Examined& start) {
    TRY_ASSIGN(const search::FixQuest wanted, quest());
    rerun::CaseRunner runner(m_investigation->subject(), m_plan);
    const search::Examine examine_run = [&](const run::Run& run) { return examine(run); };
    TRY_ASSIGN(const auto outcome, search::search_fix(wanted, start, runner, examine_run, m_call.context()));
    show_search(m_call, outcome, m_plan.command.cwd, m_reply);
    m_has_several = std::ranges::count(outcome.trials, search::Gain::passes, &search::Tried::gain) > 1 &&
                    !wanted.candidates.empty();
    if (!outcome.proof) {
      return std::nullopt;
    }
    const search::Route& route = outcome.proven ? *outcome.proven : *outcome.furthest;
    rerun::Rerun& proof = *runner.last();
    proof.attempt.means = search::reasons_for(route);
    proof.attempt.has_compared = outcome.has_compared;
    rerun::note_patch(route.patch, proof.attempt);
    TRY(record_ruling(
        m_investigation->subject(), proof,
        outcome.proven ? search::Ruling{search::Trial::passes,
                                        say(outcome.has_compared ? "fix.proven_values" : "fix.proven_runs")}
                       : *outcome.proof));
    return outcome.proven ? std::optional(proof.attempt) : std::nullopt;
  }

  /// Takes a copy, since the case is read anew.
  Result<Reply> conclude(const cases::Attempt proof) {  // NOLINT(performance-unnecessary-value-param)
    const cases::Case subject = m_investigation->subject();
    TRY_ASSIGN(const edits::Patch patch, rerun::patch_of(proof));
    TRY(show_proof(m_call, subject, proof, patch, manifest().command.cwd, m_reply));
    const bool applies = m_call.get(arg::k_apply) && !m_has_several;
    m_reply.data["applied"] = applies;
    m_reply.text += show_lines(m_call, {say(applies ? "fix.applied" : "fix.not_applied"),
                                        m_has_several ? say("fix.several_pass") : Text()});
    const std::string text = m_reply.text;
    TRY_ASSIGN(Reply reply, with_diagnosis(m_call, subject, m_reply));
    reply.text = reply.data.value("summary", "") + "\n\n" + text;
    reply.next = {{"fix", {{"case", subject.id()}, {"apply", true}}}};
    if (applies) {
      TRY(rerun::apply_patch(proof, subject));
      reply.next.clear();
    }
    return reply;
  }

  Call& m_call;
  Investigation* m_investigation = nullptr;
  rerun::Plan m_plan;
  Reply m_reply;
  bool m_lacks_values = false;  ///< Some run came to a check that fails without values, whatever the edit.
  bool m_has_several = false;  ///< Of the caller's candidates pass, and only the caller knows which is meant.
};

}  // namespace

Tool fix_tool() {
  std::vector<Parameter> parameters = {arg::k_case, arg::k_apply, arg::k_try, arg::k_max_trials};
  std::ranges::move(command_parameters(), std::back_inserter(parameters));
  return {
      .name = "fix",
      .description =
          "Get a failing PyPTO command to pass. Give a reproduced case, or a command. Tries edits, its own "
          "or yours, without touching the files, and returns the smallest that the whole command passes "
          "with. result: proven or none.",
      .parameters = std::move(parameters),
      .fields = {{"case", "string"},
                 {"result", "string"},
                 {"proof", "string?"},
                 {"applied", "boolean"},
                 {"edits", "array"},
                 {"patch", "string?"},
                 {"trials", "array"}},
      .effect = Effect::runs,
      .handler = [](Call& call) { return Fixer(call).run(); }};
}

}  // namespace ptodiag::tools
