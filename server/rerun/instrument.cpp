#include "rerun/instrument.hpp"

#include "edits/journal.hpp"
#include "rerun/build.hpp"
#include "rerun/watch.hpp"
#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <map>

namespace ptodiag::rerun {
namespace {

/// Reads what knowledge/probe/prelude.inc noted during the pass's last call, and returns whether it is news.
bool read_trace(const fs::path& folder, const Instrumentation& wanted, cases::Attempt& attempt) {
  const std::string& pass = wanted.pass;
  static const Pattern note(R"((?m)^@(\w+) (\S+) (.*)$)");
  const std::string trace = printable(read_file(folder / "trace.txt").value_or(""));
  const std::size_t last_call = trace.rfind("@enter ");
  if (last_call == std::string::npos) {
    attempt.result = say("rerun.probe_not_reached", {{"pass", pass}});
    return false;
  }
  if (!wanted.watched.empty()) {
    const Text changes = describe_watched(trace, wanted.watched);
    attempt.result = changes.empty() ? say("rerun.watch_untouched", {{"pass", pass}}) : changes;
    return !changes.empty();
  }
  std::map<std::string_view, Match> last;
  for (const Match& match : note.search_all(std::string_view(trace).substr(last_call))) {
    last.insert_or_assign(match[1], match);
  }
  std::vector<Text> found;
  if (last.contains("exception")) {
    found.push_back(
        say("rerun.probe_exception", {{"pass", pass}, {"what", shorten(last.at("exception")[3], 400)}}));
  } else {
    found.push_back(
        say(last.contains("leave") ? "rerun.probe_returned" : "rerun.probe_died", {{"pass", pass}}));
  }
  if (last.contains("reach")) {
    found.push_back(say("rerun.probe_last_line", {{"place", last.at("reach")[2]}}));
  }
  if (last.contains("dump") && is_file(folder / "temporary-dump.json")) {
    attempt.temporary_dump = folder / "temporary-dump.json";
    found.push_back(say("rerun.dumped"));
  }
  attempt.result = sentences(found);
  return last.contains("exception") || last.contains("reach") || !attempt.temporary_dump.empty();
}

Text describe_means(const Instrumentation& wanted) {
  const auto at = [](std::string_view id, const std::vector<Place>& places) {
    std::vector<Text> names;
    names.reserve(places.size());
    for (const Place& place : places) {
      names.emplace_back(place.brief());
    }
    return names.empty() ? Text() : say(id, {{"places", list_of(names)}});
  };
  return sentences(
      {say(wanted.watched.empty() ? "rerun.means_instrument" : "rerun.means_watch", {{"pass", wanted.pass}}),
       at("rerun.means_log", wanted.log_at), at("rerun.means_dump", wanted.dump_at)});
}

/// One instrumenting, from the first edit to the last build.
class Session {
public:
  Session(const cases::Case& subject, const fs::path& root, const InstrumentPlan& instrument,
          edits::Journal journal, const Context& context)
      : m_subject(subject),
        m_root(root),
        m_instrument(instrument),
        m_journal(std::move(journal)),
        m_context(context) {}

  Result<> gather(Plan plan, InstrumentedRun& result) {
    TRY(m_journal.warn_if_abandoned(rebuild_advice("rerun.maybe_instrumented")));
    for (const FilePatch& patch : result.patches) {
      TRY(m_journal.write(m_root / patch.file, patch.after));
    }
    m_state = "rerun.maybe_instrumented";
    TRY(build_checkout());
    m_state = "rerun.still_instrumented";

    plan.probe = m_instrument.wanted.watched.empty() ? run::Probe::instrument : run::Probe::watch;
    plan.means = describe_means(m_instrument.wanted);
    plan.adapt = [&](process::Command& command, const fs::path& folder) {
      command.env["PTODIAG_PROBE_FOLDER"] = folder / k_probe_folder;
      return write_file(folder / k_probe_folder / "instrumentation.diff", diff_of(result.patches, true));
    };
    TRY_ASSIGN(result.run, run_attempt(m_subject, plan, m_context));
    result.has_evidence =
        read_trace(result.run.folder / k_probe_folder, m_instrument.wanted, result.run.attempt);
    return save_attempt(m_subject, result.run);
  }

  /// Returns what the user must be told.
  std::vector<Text> clean_up(bool may_rebuild) {
    const auto restored = m_journal.restore();
    std::vector<Text> notes = restored ? restored->notes : std::vector{restored.error().message};
    if (restored && restored->conflicts.empty()) {
      notes.push_back(say("rerun.sources_restored"));
      if (may_rebuild && m_instrument.rebuilds && !m_instrument.build.empty() &&
          !m_context.stop_requested()) {
        notes.push_back(rebuild());
      }
    }
    if (is_build_instrumented()) {
      notes.push_back(rebuild_advice(m_state));
    }
    return notes;
  }

  bool is_build_instrumented() const { return !m_state.empty(); }

private:
  Result<> build_checkout() const {
    return m_instrument.build.empty() ? Result<>()
                                      : build(m_subject.builds_folder(), m_instrument.build, m_context);
  }

  Text rebuild() {
    const Result<> built =
        m_journal.warn_if_abandoned(rebuild_advice(m_state)).and_then([&] { return build_checkout(); });
    if (built) {
      m_state = {};
    }
    return built ? say("rerun.rebuilt") : built.error().message;
  }

  Text rebuild_advice(std::string_view id) const {
    return m_instrument.build.empty()
               ? say("rerun.instrumented_until_next_run")
               : say(id, {{"root", m_root.string()}, {"command", m_instrument.build.str()}});
  }

  const cases::Case& m_subject;
  const fs::path& m_root;
  const InstrumentPlan& m_instrument;
  edits::Journal m_journal;
  const Context& m_context;
  std::string_view m_state;  ///< The message that describes the installed build; empty while that is clean.
};

}  // namespace

Result<InstrumentedRun> run_instrumented(const cases::Case& subject, const checkout::Checkout& checkout,
                                         const InstrumentPlan& instrument, Plan plan,
                                         const Context& context) {
  TRY_ASSIGN(edits::Journal journal, hold_checkout(instrument.home, checkout.root()));
  InstrumentedRun result;
  TRY_ASSIGN(result.patches, plan_patches(checkout, instrument.wanted));

  Session session(subject, checkout.root(), instrument, std::move(journal), context);
  const Result<> gathered = session.gather(std::move(plan), result);
  const std::vector<Text> notes = session.clean_up(gathered.has_value());
  if (!gathered) {
    return Unexpected(gathered.error().leaving(sentences(notes)));
  }
  result.run.notes.insert(result.run.notes.end(), notes.begin(), notes.end());
  result.is_build_instrumented = session.is_build_instrumented();
  return result;
}

}  // namespace ptodiag::rerun
