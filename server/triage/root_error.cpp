#include "triage/root_error.hpp"

#include "logs/entry.hpp"
#include "support/lists.hpp"
#include "support/strings.hpp"
#include "triage/episodes.hpp"
#include "triage/survival.hpp"

#include <algorithm>
#include <iterator>
#include <set>

namespace ptodiag::triage {
namespace {

using knowledge::Role;
using logs::Record;

/// The matching `cause` rule that stands first in the rule book. A mere warning explains no other error.
std::optional<JudgedError> best_cause(const Errors& errors, const knowledge::RuleBook& rules) {
  for (const knowledge::Rule* rule : rules.rules()) {
    const auto found =
        std::ranges::find(errors, rule, [](const JudgedError& error) { return error.match.rule; });
    if (rule->role == Role::cause && found != errors.end() && found->record().level == logs::Level::error) {
      return *found;
    }
  }
  return std::nullopt;
}

/// From the strongest claim to the weakest. `errors` holds the fatal episode, the ending, and the lines of
/// others.
std::optional<JudgedError> choose_root(const Errors& errors, const std::optional<JudgedError>& cause,
                                       bool has_failed) {
  const auto is_pyptos = [](const JudgedError& error) {
    return is_logged_by_pypto(error) || is_thrown(error) || !error.record().code.empty();
  };
  const auto find = [&](auto predicate) {
    const auto found = std::ranges::find_if(errors, predicate);
    return found == errors.end() ? std::nullopt : std::optional(*found);
  };
  const std::optional<JudgedError> claims[] = {
      find([&](const JudgedError& error) { return is_pyptos(error) && can_be_root(error); }),
      cause,
      find([&](const JudgedError& error) {
        return can_be_root(error) && error.match.rule && error.match.rule->component;
      }),
      find(is_pyptos),
      find([](const JudgedError& error) { return error.match.rule && error.match.rule->component; }),
      find([&](const JudgedError& error) { return has_failed && can_be_root(error); }),
  };
  const auto* const claim = std::ranges::find_if(claims, [](const auto& error) { return error.has_value(); });
  return claim == std::end(claims) ? std::nullopt : *claim;
}

std::vector<std::string> peers_of(const Record& root, const Errors& errors) {
  std::vector<std::string> peers = {process_of(root)};
  for (const JudgedError& error : errors) {
    const Record& record = error.record();
    const bool is_alike = record.origin == root.origin && record.rank.empty() == root.rank.empty() &&
                          logs::kind_of(record.found_at.file) == logs::kind_of(root.found_at.file) &&
                          are_alike(record, root);
    if (is_alike) {
      add_once(peers, process_of(record));
    }
  }
  return peers.size() > 1 || peers.front().starts_with("rank ") ? peers : std::vector<std::string>();
}

bool is_harmless(const JudgedError& error, const run::Run& run) {
  constexpr int k_not_found_status = 127;
  const knowledge::Rule* rule = error.match.rule;
  const bool has_started =
      (!run.files().logs.empty() || !run.files().outputs.empty()) && run.exit_code() != k_not_found_status;
  const bool was_only_slow = rule != nullptr && rule->mode == knowledge::FailureMode::hang &&
                             rule->component && run.log().has_shut_down();
  return error.role() == Role::harmless || error.record().test_part == logs::TestPart::passed ||
         (error.role() == Role::start && has_started) || was_only_slow;
}

/// Whether kernels ran on the simulator's timing model alone, which computes no values.
bool was_only_timed(const run::Run& run) {
  const auto has = [&](std::string_view model) {
    return std::ranges::any_of(run.files().outputs,
                               [&](const fs::path& output) { return is_folder(output / model); });
  };
  return (run.log().mentions_cost_model || has(logs::k_cost_model_folder)) &&
         !has(logs::k_value_model_folder);
}

/// A handler for the script's own exception may go on to run a kernel, as after a cache miss.
void drop_handled(Errors& chain) {
  const auto first = std::ranges::find_if_not(chain, is_own_python, &JudgedError::record);
  if (first != chain.begin() && first != chain.end() && can_be_root(*first) && first->record().is_chained &&
      !first->record().traceback.empty() && !quotes({*first}, chain.front().record()) &&
      first->record().code != "F21004") {
    chain.erase(chain.begin(), first);
  }
}

/// Whether the lines of compilers and drivers that stand in no test's part may be about this failure.
bool may_share(const Account& account, const run::Run& run) {
  const Errors& chain = account.ending.chain;
  if (account.ending.kind == Ending::Kind::run) {
    const auto& tests = run.log().tests;
    const bool has_passed = tests && !tests->has_failures() && !run.exit_code();
    return !chain.empty() || (run.exit_code() != 0 && !has_passed);
  }
  const auto is_plain = [](const JudgedError& error) {
    const knowledge::Rule* rule = error.match.rule;
    return error.record().marks.is_expectation || error.record().exception == "AssertionError" ||
           (rule != nullptr && (rule->fault == knowledge::Fault::user || rule->role == Role::fallout));
  };
  return !chain.empty() && !is_plain(account.logged.empty() ? chain.front() : account.logged.front());
}

SortedErrors sort_account(Account account, const Errors& shared, const run::Run& run,
                          const knowledge::RuleBook& rules) {
  Errors& chain = account.ending.chain;
  drop_handled(chain);
  if (account.is_unmatched) {
    for (JudgedError& error : chain) {
      error = judge(*error.incident, rules, "unmatched");
    }
  }
  Errors failure = account.logged;
  for (const Errors& more : {chain, account.ending.printed, may_share(account, run) ? shared : Errors()}) {
    failure.insert(failure.end(), more.begin(), more.end());
  }
  SortedErrors sorted{.cause = best_cause(failure, rules), .ending = chain, .test = account.ending.test};
  sorted.ends_run = account.ending.kind == Ending::Kind::run;
  sorted.survived_compiling = std::ranges::any_of(account.ending.survived, [&](const JudgedError& error) {
    // PyPTO 0.2.0 compiles nothing more after that. A later release may, and then hang.
    const logs::JitStep step = error.record().marks.jit_step;
    return step == logs::JitStep::end_function || (step == logs::JitStep::compile && !was_struck_down(run));
  });
  // A signal or a timeout says more than some line that merely looks like an error.
  const bool exited_by_itself = run.exit_code() && *run.exit_code() < process::k_timeout_status;
  sorted.root = choose_root(failure, sorted.cause, exited_by_itself && sorted.ends_run);
  if (!sorted.root && !chain.empty()) {
    sorted.root = chain.front();
  }
  std::ranges::copy_if(failure, std::back_inserter(sorted.cascade), [&](const JudgedError& error) {
    return sorted.root && error.incident != sorted.root->incident;
  });
  return sorted;
}

/// Whether it is a launcher's exception, or that of a rank with nothing of its own to tell.
bool only_follows(const SortedErrors& failure, const SortedErrors& first) {
  if (!failure.root || can_be_root(*failure.root)) {
    return !failure.root && !failure.ends_run;
  }
  const Record& root = failure.root->record();
  const bool is_own_compilation = root.marks.jit_compiled() && !first.ending.empty() &&
                                  process_of(root) == process_of(first.ending[0].record());
  const bool stopped_the_run =
      failure.ends_run && (root.origin == logs::Origin::crash || failure.root->match.rule->mode);
  return !is_own_compilation && !stopped_the_run;
}

/// The verifier logs a mismatch after every pass that keeps it, so the first stands for all.
void add_mismatch(const Errors& errors, std::vector<SortedErrors>& failures) {
  const auto is_mismatch = [](const JudgedError& error) { return error.role() == Role::mismatch; };
  Errors all;
  std::ranges::copy_if(errors, std::back_inserter(all), is_mismatch);
  const auto has_it = [&](const SortedErrors& failure) { return failure.root && is_mismatch(*failure.root); };
  if (!all.empty() && std::ranges::none_of(failures, has_it)) {
    failures.push_back({.root = all.front(), .cascade = {all.begin() + 1, all.end()}});
  }
}

/// What is in no failure was survived, unless it repeats one.
void add_survived(const Errors& errors, SortedRun& sorted) {
  std::set<std::string_view> told;
  for (const SortedErrors& failure : sorted.failures) {
    for (const JudgedError& error : failure.cascade) {
      told.insert(error.record().message);
    }
    if (failure.root) {
      told.insert(failure.root->record().message);
    }
  }
  std::ranges::copy_if(errors, std::back_inserter(sorted.harmless),
                       [&](const JudgedError& error) { return !told.contains(error.record().message); });
}

}  // namespace

SortedRun sort_errors(const run::Run& run, const knowledge::RuleBook& rules) {
  SortedRun sorted;
  Errors errors;
  const std::string_view circumstances = was_only_timed(run) ? "simulated" : "";
  for (const logs::Incident& incident : run.log().errors) {
    const JudgedError error = judge(incident, rules, circumstances);
    const bool is_claimed = error.match.rule != nullptr && error.match.rule->component;
    if (incident.record.level == logs::Level::error || is_claimed) {
      const bool fails_test = incident.record.test_part == logs::TestPart::report;
      (is_harmless(error, run) && !fails_test ? sorted.harmless : errors).push_back(error);
    }
  }
  Errors shared;
  std::ranges::copy_if(errors, std::back_inserter(shared), [](const JudgedError& error) {
    return !is_logged_by_pypto(error) && !is_thrown(error) && error.role() != Role::mismatch &&
           error.record().test_part == logs::TestPart::none;
  });
  for (Account& account : accounts_of(endings_of(errors, run), errors, run)) {
    const bool is_of_test = !account.ending.test.empty() || account.ending.kind == Ending::Kind::test;
    SortedErrors failure = sort_account(std::move(account), shared, run, rules);
    if (!is_of_test && !sorted.failures.empty() && only_follows(failure, sorted.failures.front())) {
      Errors& cascade = sorted.failures.front().cascade;
      cascade.insert(cascade.end(), failure.ending.begin(), failure.ending.end());
      continue;
    }
    if (failure.root && failure.test.empty()) {
      failure.peers = peers_of(failure.root->record(), errors);
    }
    sorted.failures.push_back(std::move(failure));
  }
  const auto last =
      std::find_if(sorted.failures.rbegin(), sorted.failures.rend(), [](const SortedErrors& each) {
        return !each.ending.empty() && each.ending.front().record().marks.jit_compiled();
      });
  if (last != sorted.failures.rend()) {
    last->is_last_to_compile = true;
  }
  add_mismatch(errors, sorted.failures);
  add_survived(errors, sorted);
  return sorted;
}

}  // namespace ptodiag::triage
