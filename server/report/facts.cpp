#include "report/facts.hpp"

#include "python/install.hpp"
#include "support/pattern.hpp"
#include "support/resources.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ptodiag::report {
namespace {

using analyse::Finding;

std::vector<Fact> known(std::vector<Fact> facts) {
  std::erase_if(facts, [](const Fact& fact) { return fact.value.empty(); });
  return facts;
}

/// The message `report.<group>_<name>`.
template <NamedEnum Enum>
Text word_for(std::string_view group, Enum value) {
  return say(fmt::format("report.{}_{}", group, name_of(value)));
}

std::string pairs(const Environment& values, std::string_view between) {
  std::vector<std::string> items;
  for (const auto& [name, value] : values) {
    items.push_back(fmt::format("{}{}{}", name, between, value));
  }
  return join(items, ", ");
}

template <typename Path>
std::string some_of(const std::vector<Path>& paths) {
  constexpr std::size_t k_shown = 4;
  std::vector<std::string> names(paths.begin(), paths.begin() + std::min(paths.size(), k_shown));
  return join(names, ", ") + (paths.size() > k_shown ? fmt::format(" (+{})", paths.size() - k_shown) : "");
}

/// A recorded run tells its versions only through the paths in its traceback.
Environment versions_of(const Subject& subject) {
  static const Pattern python(R"(/python(3\.\d+)/)");
  Environment versions = subject.manifest.versions;
  for (const logs::PythonFrame& frame : subject.diagnosis.finding().traceback) {
    if (const auto match = python.search(frame.place.file)) {
      versions.emplace("python", match->str(1));
    }
    const bool may_tell = !versions.contains("pypto") && contains(frame.place.file, "/pypto/");
    if (const auto install = may_tell ? python::Install::find(frame.place.file) : std::nullopt;
        install && !install->version.empty()) {
      versions.emplace("pypto", install->version);
    }
  }
  versions.emplace("ptodiag", product_version());
  return versions;
}

Text debug_settings_of(const Subject& subject) {
  if (const cases::Attempt* attempt = subject.manifest.subject_attempt()) {
    return replace_all(pairs(attempt->debug_settings, "="), subject.manifest.input + "/", "");
  }
  const bool has_info_lines = subject.run.log().last_pass || subject.run.log().last_generated_op;
  const bool has_dumps = !subject.diagnosis.finding().timeline.empty();
  return say("report.settings_seen", {{"log", say(has_info_lines ? "report.seen" : "report.not_seen")},
                                      {"dumps", say(has_dumps ? "report.seen" : "report.not_seen")}});
}

Text run_of(const logs::RunFiles& files) {
  std::vector<std::string> pids(files.pids.size());
  std::ranges::transform(files.pids, pids.begin(), [](int pid) { return std::to_string(pid); });
  const Text chosen = pids.empty() ? Text() : Text("pid " + some_of(pids));
  return files.older_runs.empty()
             ? chosen
             : say("report.one_of_runs", {{"run", chosen}, {"older", some_of(files.older_runs)}});
}

}  // namespace

Text describe(const std::optional<process::Outcome>& outcome) {
  if (!outcome) {
    return say("report.ending_unknown");
  }
  return fill(word_for("ending", outcome->ending),
              {{"status", outcome->status}, {"seconds", fmt::format("{:.1f}", outcome->seconds)}});
}

Text headline(const analyse::Diagnosis& diagnosis) {
  const Finding& finding = diagnosis.finding();
  if (diagnosis.verdict != triage::Verdict::failed) {
    return word_for("verdict", diagnosis.verdict);
  }
  if (finding.component == knowledge::Component::environment &&
      finding.category == knowledge::Category::environment) {
    return say("report.headline_environment");
  }
  const Text category = word_for("category", finding.category);
  const Text what = finding.code.empty()
                        ? category
                        : say("report.code_and_category", {{"code", finding.code}, {"category", category}});
  if (finding.is_unplaced) {
    return say("report.headline_unplaced", {{"what", what}});
  }
  const Text where = finding.pass.empty() ? word_for("part", finding.component)
                                          : say("report.part_named_pass", {{"pass", finding.pass}});
  const bool is_users_own =
      finding.component == knowledge::Component::environment && !finding.user_code.empty();
  return is_users_own ? say("report.headline_outside")
                      : say("report.headline", {{"where", where}, {"what", what}});
}

Text tests_of(const triage::Failure& failure) {
  return some_of(failure.tests);
}

Text label_of(const analyse::Diagnosis& diagnosis, std::size_t index) {
  const Text tests = tests_of(diagnosis.findings.at(index));
  return say(tests.empty() ? "report.nth_failure" : "report.nth_failure_in",
             {{"number", index + 1}, {"count", diagnosis.findings.size()}, {"tests", tests}});
}

std::vector<Fact> basic_facts(const Subject& subject) {
  const cases::Manifest& manifest = subject.manifest;
  const Finding& finding = subject.diagnosis.finding();
  const cases::Attempt* attempt = manifest.subject_attempt();
  const bool has_failed = subject.diagnosis.verdict == triage::Verdict::failed;
  const Text recorded_ending = manifest.exit_code ? Text(*manifest.exit_code) : say("report.not_recorded");
  return known({
      {say("report.fault"), has_failed ? word_for("fault", finding.fault) : Text()},
      {say("report.confidence"), has_failed ? word_for("confidence", finding.confidence) : Text()},
      {say("report.case"), manifest.id},
      {say("report.command"), manifest.command.empty() ? say("report.not_recorded") : manifest.command.str()},
      {say("report.folder"), manifest.command.cwd},
      {say("report.setup"), manifest.command.setup},
      {say("report.environment"), pairs(manifest.command.env, "=")},
      {say("report.exit_status"), attempt != nullptr ? describe(attempt->outcome) : recorded_ending},
      {say("report.input"), manifest.input},
      {say("report.run"), run_of(subject.run.files())},
      {say("report.versions"), pairs(versions_of(subject), " ")},
      {say("report.checkout"), subject.checkout},
      {say("report.debug_settings"), debug_settings_of(subject)},
  });
}

std::vector<Fact> location_facts(const Finding& finding) {
  std::vector<std::string> ops(finding.ops.size());
  std::ranges::transform(finding.ops, ops.begin(),
                         [](const auto& op) { return fmt::format("{} {}", op.opcode, op.magic); });
  const std::string& function = finding.root.site_function;
  return known({
      {say("report.tests"), join(finding.tests, ", ")},
      {say("report.component"), finding.is_unplaced ? "" : name_of(finding.component)},
      {say("report.raised_at"), finding.raised_at.str() + (function.empty() ? "" : " (" + function + ")")},
      {say("report.running_pass"), finding.pass},
      {say("report.culprit"), finding.culprit_pass},
      {say("report.candidates"), join(finding.candidate_passes, ", ")},
      {say("report.function"), finding.function.empty() ? finding.fact("kernel_function") : finding.function},
      {say("report.ops"), some_of(ops)},
      {say("report.peers"),
       finding.peers.empty()
           ? Text()
           : say("report.first_peer", {{"count", finding.peers.size()}, {"peers", some_of(finding.peers)}})},
  });
}

std::vector<Fact> message_facts(const Finding& finding) {
  const logs::Record& root = finding.root;
  const bool is_respelled = !finding.code.empty() && finding.code != root.code;
  return known({
      {say("report.code"),
       finding.code.empty() ? "" : std::string(trim(finding.code + " " + root.code_name))},
      {say("report.printed_as"), is_respelled ? root.code : ""},
      {say("report.category"), word_for("category", finding.category)},
      {say("report.matched_rule"), finding.rule_id},
      {say("report.time"), root.time},
      {say("report.tag"), root.tag},
  });
}

std::vector<Fact> file_facts(const run::Run& run) {
  return known({
      {say("report.logs"), some_of(run.files().logs)},
      {say("report.consoles"), some_of(run.files().consoles)},
      {say("report.outputs"), some_of(run.files().outputs)},
      {say("report.read"),
       say("report.amount", {{"bytes", run.log().bytes}, {"errors", run.log().error_count}})},
      {say("report.unread"), sentences(run.notes())},
  });
}

std::vector<Fact> probe_facts(const cases::Manifest& manifest) {
  std::vector<Text> means;
  std::vector<Text> results;
  std::string dump;
  for (const cases::Attempt& attempt : manifest.attempts) {
    if (attempt.purpose == cases::Purpose::probe) {
      means.push_back(attempt.means);
      results.push_back(attempt.result);
      dump = attempt.temporary_dump.empty() ? dump : attempt.temporary_dump;
    }
  }
  return known({
      {say("report.first_symptom"), means.empty() ? Text() : manifest.first_symptom},
      {say("report.extra_means"), sentences(means)},
      {say("report.final_evidence"), sentences(results)},
      {say("report.temporary_dump"),
       dump.empty() ? Text() : say("report.dump_is_temporary", {{"path", dump}})},
  });
}

}  // namespace ptodiag::report
