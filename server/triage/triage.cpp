#include "triage/triage.hpp"

#include "knowledge/codes.hpp"
#include "logs/line.hpp"
#include "support/strings.hpp"
#include "triage/merge.hpp"
#include "triage/refine.hpp"
#include "triage/root_error.hpp"
#include "triage/stage.hpp"
#include "triage/values.hpp"

#include <algorithm>
#include <csignal>
#include <unordered_map>

namespace ptodiag::triage {
namespace {

using knowledge::Category;
using logs::Record;

/// How the exit status alone says that a run ended.
FailureMode mode_of_status(std::optional<int> status) {
  if (status == process::k_timeout_status) {
    return FailureMode::hang;
  }
  switch (status.value_or(0) - process::k_signal_base) {
    case SIGSEGV:
    case SIGFPE:
    case SIGABRT:
    case SIGBUS:
    case SIGILL:
      return FailureMode::crash;
    case SIGKILL:
    case SIGTERM:
    case SIGHUP:
    case SIGINT:
      return FailureMode::killed;
    default:
      return FailureMode::error;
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
void complete_from_ending(const std::vector<JudgedError>& ending, Failure& failure) {
  for (const JudgedError& error : ending) {
    const Record& exception = error.record();
    if (!exception.marks.kernel.empty()) {
      failure.facts.emplace("kernel_function", exception.marks.kernel);
    }
    if (!failure.root.message.empty() && contains(exception.message, first_line(failure.root.message))) {
      if (failure.root.code.empty()) {
        failure.root.code = exception.code;
        failure.root.code_name = exception.code_name;
      }
      failure.raised_at = failure.raised_at.empty() ? exception.site : failure.raised_at;
    }
  }
}

/// PyPTO 0.2.0 names the kernel and its file only in what it prints before it raises.
void name_kernel(const Errors& cascade, Failure& failure) {
  static const Pattern file(R"(\A(?:ERROR|INTERNAL BUG) (.+?):\d+:\d+: )");
  for (const JudgedError& error : cascade) {
    const Record& record = error.record();
    if (record.marks.is_echo) {
      failure.facts.emplace("kernel_function", record.marks.kernel);
    } else if (const auto match =
                   record.marks.is_parser_diagnostic ? file.search(record.text) : std::nullopt) {
      failure.facts.emplace("kernel_file", match->str(1));
    }
  }
}

void describe_root(const SortedErrors& errors, Failure& failure) {
  const JudgedError& explained = errors.cause ? *errors.cause : *errors.root;
  const Record& root = failure.root = errors.root->record();
  failure.message = message_of(root);
  failure.raised_at = root.site;
  failure.facts = explained.match.facts;
  failure.facts.insert(errors.root->match.facts.begin(), errors.root->match.facts.end());
  complete_from_ending(errors.ending, failure);
  name_kernel(errors.cascade, failure);
  failure.code = knowledge::canonical_code(root.code, root.code_name);
  if (failure.raised_at.empty() && root.code.empty() && !root.traceback.empty()) {
    failure.raised_at = root.traceback.back().place;
  }
  if (explained.incident != errors.root->incident) {
    failure.cause = explained.record();
  }
  failure.mode = root.origin == logs::Origin::crash ? FailureMode::crash : FailureMode::error;
  if (const knowledge::Rule* rule = explained.match.rule) {
    failure.mode = rule->mode.value_or(failure.mode);
    failure.rule_id = rule->id;
    failure.method = explained.match.method;
    failure.category = rule->category.value_or(Category::other);
  }
}

/// A run that printed no error is described by the rule for the way it ended.
void describe_silence(const run::Run& run, const knowledge::RuleBook& rules, Failure& failure) {
  failure.mode = run.exit_code() ? mode_of_status(run.exit_code()) : FailureMode::killed;
  const std::string context = "silent " + std::string(run.exit_code() ? name_of(failure.mode) : "stop");
  if (const auto match = rules.match("", context)) {
    failure.rule_id = match->rule->id;
    failure.category = match->rule->category.value_or(Category::other);
  }
}

bool is_from_pypto(const run::Run& run, const SortedRun& sorted) {
  const auto has_root = [](const SortedErrors& errors) { return errors.root.has_value(); };
  return run.log().mentions_pypto || !run.files().logs.empty() || !run.files().outputs.empty() ||
         !run.command().empty() || std::ranges::any_of(sorted.failures, has_root) ||
         std::ranges::any_of(sorted.harmless, is_thrown);
}

/// Without an exit status, only a log or dumps that reach the end of the compiler show success.
bool ran_to_the_end(const run::Run& run) {
  const logs::Digest& log = run.log();
  const bool stops_in_compiler = log.last_record && log.last_record->level < logs::Level::warning &&
                                 (log.last_record->module == "PASS" || log.last_record->module == "CODEGEN");
  return !stops_in_compiler && (log.last_pass || log.last_generated_op || run.dumps().file_count() > 0);
}

bool has_passed_tests(const run::Run& run) {
  const logs::Digest& log = run.log();
  return log.tests && log.tests->passed > 0 && !log.tests->has_failures() && log.unfinished_test.empty();
}

bool died_silently(const run::Run& run, const SortedErrors& errors) {
  if (run.was_stopped()) {
    return false;
  }
  return run.exit_code() ? run.exit_code() != 0
                         : pass_left_running(run) && !has_passed_tests(run) && !errors.survived_compiling;
}

Triage without_failure(const run::Run& run, std::vector<Record> harmless) {
  Triage result{.harmless = std::move(harmless)};
  if (!run.limit_notice().empty()) {
    result.summary = run.limit_notice();
  } else if (run.probe() == run::Probe::single_commit && run.exit_code() == 0) {
    result.summary = say("diagnosis.passes_in_single_commit");
    result.missing = {{say("diagnosis.need_plain_run"), say("diagnosis.get_plain_run"), Followup::rerun}};
  } else if (run.was_stopped()) {
    const auto running = pass_left_running(run);
    result.summary = running ? say("diagnosis.interrupted_in_pass", {{"pass", running->pass}})
                             : say("diagnosis.interrupted");
    result.missing = {{say("diagnosis.need_ending"), say("diagnosis.get_hang"), Followup::rerun}};
  } else if (run.exit_code() == 0 || ran_to_the_end(run) || has_passed_tests(run)) {
    const char* const succeeded = run.command().empty() ? "diagnosis.succeeded" : "diagnosis.not_reproduced";
    const std::size_t survived = result.harmless.size();
    result.verdict = Verdict::ok;
    result.summary =
        sentences({say(run.exit_code()         ? succeeded
                       : has_passed_tests(run) ? "diagnosis.tests_passed"
                                               : "diagnosis.no_failure_seen"),
                   survived == 0 ? Text() : say("diagnosis.harmless_errors", {{"count", survived}})});
  } else {
    result.summary = say("diagnosis.inconclusive");
    result.missing = {{say("diagnosis.need_ending"), say("diagnosis.get_ending"), Followup::rerun}};
  }
  return result;
}

}  // namespace

Result<Triage> triage(const run::Run& run, const knowledge::RuleBook& rules,
                      const checkout::Checkout* checkout, const Context& context) {
  const SortedRun sorted = sort_errors(run, rules);
  if (!is_from_pypto(run, sorted)) {
    std::vector<Text> reasons = run.log().notes;
    reasons.push_back(say("diagnosis.unrelated"));
    return bad_input(sentences(reasons));
  }
  std::vector<Failure> failures;
  for (const SortedErrors& errors : sorted.failures) {
    Failure failure{.cascade = grouped(errors.cascade),
                    .traceback = joined_traceback(errors.ending),
                    .peers = errors.peers};
    if (errors.root) {
      describe_root(errors, failure);
    } else if (died_silently(run, errors)) {
      describe_silence(run, rules, failure);
    } else {
      continue;
    }
    if (!errors.test.empty()) {
      failure.tests = {errors.test};
    }
    locate_failure(errors, run, failure);
    if (const auto status = run.exit_code()) {
      failure.facts.emplace("status", *status);
    }
    failures.push_back(std::move(failure));
    TRY(context.check());
  }
  failures = distinct_failures(std::move(failures), rules);
  for (Failure& failure : failures) {
    refine(run, rules, checkout, context, failure);
    TRY(context.check());
  }
  Triage result = failures.empty() ? without_failure(run, grouped(sorted.harmless))
                                   : Triage{Verdict::failed, std::move(failures), grouped(sorted.harmless)};
  weigh_values(run, rules, result);
  return result;
}

}  // namespace ptodiag::triage
