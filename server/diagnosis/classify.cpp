#include "diagnosis/classify.hpp"

#include "diagnosis/root_error.hpp"
#include "diagnosis/whereabouts.hpp"
#include "knowledge/codes.hpp"
#include "logs/line.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <csignal>
#include <unordered_map>

namespace ptodiag::diagnosis {
namespace {

using knowledge::Category;
using logs::Record;

/// How the exit status alone says that a run ended.
Manner manner_of_status(std::optional<int> status) {
  if (status == process::k_timeout_status) {
    return Manner::hang;
  }
  switch (status.value_or(0) - process::k_signal_base) {
    case SIGSEGV:
    case SIGFPE:
    case SIGABRT:
    case SIGBUS:
    case SIGILL:
      return Manner::crash;
    case SIGKILL:
    case SIGTERM:
    case SIGHUP:
    case SIGINT:
      return Manner::killed;
    default:
      return Manner::error;
  }
}

/// Folds records that differ in their numbers alone into the first of them.
std::vector<Record> grouped(const std::vector<JudgedError>& errors) {
  constexpr std::size_t k_max_groups = 60;
  std::vector<Record> groups;
  std::unordered_map<std::uint64_t, std::size_t> index;
  for (const JudgedError& error : errors) {
    const Record& record = error.record();
    if (const auto known = index.find(logs::signature_of(record.message)); known != index.end()) {
      groups[known->second].count += record.count;
    } else if (groups.size() < k_max_groups) {
      index.emplace(logs::signature_of(record.message), groups.size());
      groups.push_back(record);
    }
  }
  return groups;
}

/// The frames of an exception chain as one stack: each exception was raised inside the one after it.
std::vector<logs::PythonFrame> joined_traceback(const std::vector<JudgedError>& ending) {
  std::vector<logs::PythonFrame> frames;
  for (auto exception = ending.rbegin(); exception != ending.rend(); ++exception) {
    for (const logs::PythonFrame& frame : exception->record().traceback) {
      std::erase_if(frames, [&](const logs::PythonFrame& earlier) { return earlier.place == frame.place; });
      frames.push_back(frame);
    }
  }
  return frames;
}

/// The console and the log each leave out parts of one error: the code, the site, the kernel's name.
void complete_from_ending(const std::vector<JudgedError>& ending, Finding& finding) {
  static const Pattern kernel(R"(Failed to (?:compile|call JIT) function '(\w+)')");
  for (const JudgedError& error : ending) {
    const Record& exception = error.record();
    if (const auto match = kernel.search(exception.text)) {
      finding.facts.emplace("kernel_function", match->str(1));
    }
    if (!finding.root.message.empty() && contains(exception.message, first_line(finding.root.message))) {
      if (finding.root.code.empty()) {
        finding.root.code = exception.code;
        finding.root.code_name = exception.code_name;
      }
      finding.raised_at = finding.raised_at.empty() ? exception.site : finding.raised_at;
    }
  }
}

void describe_root(const SortedErrors& errors, Finding& finding) {
  const JudgedError& explained = errors.cause ? *errors.cause : *errors.root;
  const Record& root = finding.root = errors.root->record();
  finding.message = message_of(root);
  finding.raised_at = root.site;
  finding.facts = explained.match.facts;
  finding.facts.insert(errors.root->match.facts.begin(), errors.root->match.facts.end());
  complete_from_ending(errors.ending, finding);
  finding.code = knowledge::canonical_code(root.code, root.code_name);
  if (finding.raised_at.empty() && root.code.empty() && !root.traceback.empty()) {
    finding.raised_at = root.traceback.back().place;
  }
  if (explained.incident != errors.root->incident) {
    finding.cause = explained.record();
  }
  finding.manner = root.origin == logs::Origin::crash ? Manner::crash : Manner::error;
  if (const knowledge::Rule* rule = explained.match.rule) {
    finding.manner = rule->manner.value_or(finding.manner);
    finding.rule_id = rule->id;
    finding.category = rule->category.value_or(Category::other);
  }
}

/// A run that printed no error is described by the rule for its manner of dying.
void describe_silence(const Evidence& evidence, const knowledge::RuleBook& rules, Finding& finding) {
  finding.manner = evidence.exit_code ? manner_of_status(evidence.exit_code) : Manner::killed;
  finding.rule_id = "silent-" + std::string(evidence.exit_code ? name_of(finding.manner) : "stop");
  if (const knowledge::Rule* rule = rules.find(finding.rule_id)) {
    finding.category = rule->category.value_or(Category::other);
  }
}

bool is_from_pypto(const Evidence& evidence, const SortedErrors& errors) {
  return evidence.log.mentions_pypto || !evidence.files.logs.empty() || !evidence.files.outputs.empty() ||
         !evidence.command.empty() || errors.root;
}

/// Without an exit status, only a log or dumps that reach the end of the compiler show success.
bool ran_to_the_end(const Evidence& evidence, const graph::Dumps& dumps) {
  const logs::Digest& log = evidence.log;
  const bool stops_in_compiler = log.last_record && log.last_record->level < logs::Level::warning &&
                                 (log.last_record->module == "PASS" || log.last_record->module == "CODEGEN");
  return !stops_in_compiler && (log.last_pass || log.last_generated_op || dumps.file_count() > 0);
}

Diagnosis without_failure(const Evidence& evidence, const graph::Dumps& dumps, Finding finding) {
  const auto running = pass_left_running(evidence, dumps);
  if (evidence.was_interrupted) {
    finding.summary = running ? say("diagnosis.interrupted_in_pass", {{"pass", running->pass}})
                              : say("diagnosis.interrupted");
    finding.missing.push_back({say("diagnosis.need_ending"), say("diagnosis.get_hang")});
    return {Verdict::inconclusive, std::move(finding)};
  }
  if (evidence.exit_code == 0 || ran_to_the_end(evidence, dumps)) {
    const char* const message = !evidence.exit_code        ? "diagnosis.no_failure_seen"
                                : evidence.command.empty() ? "diagnosis.succeeded"
                                                           : "diagnosis.not_reproduced";
    finding.summary =
        sentences({say(message), finding.harmless.empty() ? Text()
                                                          : say("diagnosis.harmless_errors",
                                                                {{"count", finding.harmless.size()}})});
    return {Verdict::ok, std::move(finding)};
  }
  finding.summary = say("diagnosis.inconclusive");
  finding.missing.push_back({say("diagnosis.need_ending"), say("diagnosis.get_ending")});
  return {Verdict::inconclusive, std::move(finding)};
}

}  // namespace

Result<Diagnosis> classify(const Evidence& evidence, const graph::Dumps& dumps,
                           const knowledge::RuleBook& rules) {
  const SortedErrors errors = sort_errors(evidence, rules);
  if (!is_from_pypto(evidence, errors)) {
    std::vector<Text> reasons = evidence.log.notes;
    reasons.push_back(say("diagnosis.unrelated"));
    return bad_input(sentences(reasons));
  }
  Finding finding{.cascade = grouped(errors.cascade),
                  .harmless = grouped(errors.harmless),
                  .traceback = joined_traceback(errors.ending),
                  .peers = errors.peers};
  const bool died_silently =
      !evidence.was_interrupted &&
      (evidence.exit_code ? *evidence.exit_code != 0 : pass_left_running(evidence, dumps).has_value());
  if (errors.root) {
    describe_root(errors, finding);
  } else if (died_silently) {
    describe_silence(evidence, rules, finding);
  } else {
    return without_failure(evidence, dumps, std::move(finding));
  }
  locate_failure(errors, evidence, dumps, finding);
  if (evidence.exit_code) {
    finding.facts.emplace("status", *evidence.exit_code);
  }
  return Diagnosis{Verdict::failed, std::move(finding)};
}

}  // namespace ptodiag::diagnosis
