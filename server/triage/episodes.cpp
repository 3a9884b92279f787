#include "triage/episodes.hpp"

#include "support/strings.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace ptodiag::triage {
namespace {

using logs::Record;

/// The errors that one process logged for one failure.
struct Episode {
  std::string process;
  Errors errors;
  bool is_taken = false;

  const JudgedError& root() const {
    const auto found = std::ranges::find_if(errors, can_be_root);
    return found == errors.end() ? errors.front() : *found;
  }

  /// A failure is over once it was thrown or its pass gave up, and when another pass has begun.
  bool is_continued_by(const JudgedError& next) const {
    if (!can_be_root(next) || next.record().marks.is_from_terminate_handler) {
      return true;
    }
    const auto& pass = errors.back().incident->pass;
    const auto& next_pass = next.incident->pass;
    const bool is_same_pass = !pass || !next_pass || pass->record.found_at == next_pass->record.found_at;
    return is_same_pass && std::ranges::none_of(errors, [](const JudgedError& error) {
             return !error.record().site_function.empty() || error.record().marks.ends_compiling ||
                    error.record().origin == logs::Origin::crash;
           });
  }

  bool is_quoted_by(const Ending& ending) const { return quotes(ending.chain, root().record()); }

  bool has_failed_pass() const {
    return std::ranges::any_of(
        errors, [](const JudgedError& error) { return !error.record().marks.failed_pass.empty(); });
  }

  /// Whether PyPTO was at work again after it.
  bool was_survived(const logs::Digest& log) const {
    const auto& later = log.last_pass ? std::optional(log.last_pass->record) : log.last_generated_op;
    const Record& last = errors.back().record();
    // The runtime's emulation logs errors in healthy runs, just before the simulator reports its timing.
    if (log.mentions_cost_model && last.module == "MACHINE" && last.origin != logs::Origin::crash) {
      return true;
    }
    return later && later->time > last.time && later->found_at.file == last.found_at.file;
  }

  void give_to(Account& account) {
    account.logged = errors;
    is_taken = true;
  }
};
using Episodes = std::vector<Episode>;

template <typename Predicate>
Episodes episodes_of(const Errors& errors, Predicate is_wanted) {
  Episodes episodes;
  std::map<std::string, std::size_t> latest;
  for (const JudgedError& error : errors) {
    if (!is_logged_by_pypto(error) || !is_wanted(error)) {
      continue;
    }
    const auto [open, is_first] = latest.try_emplace(process_of(error.record()));
    if (is_first || !episodes[open->second].is_continued_by(error)) {
      open->second = episodes.size();
      episodes.push_back({.process = open->first});
    }
    episodes[open->second].errors.push_back(error);
  }
  return episodes;
}

template <typename Predicate>
std::vector<Episode*> untaken(Episodes& episodes, Predicate fits) {
  std::vector<Episode*> found;
  for (Episode& episode : episodes) {
    if (!episode.is_taken && fits(episode)) {
      found.push_back(&episode);
    }
  }
  return found;
}

/// Whether the exception is a stray one from inside the compiler, which may mask an error logged just before.
bool may_mask(const JudgedError& exception) {
  return has_wrappers_code(exception.record()) && exception.record().marks.jit_step != logs::JitStep::unknown;
}

/// "Run pass failed.", which leaves the reason to the log.
bool tells_of_failed_pass(const JudgedError& error) {
  return !can_be_root(error) && error.match.rule->component == knowledge::Component::pass;
}

/// Of each process the last episode that fits the way the run ended, the earliest of them first.
std::vector<Episode*> fatal_episodes(Episodes& all, const Ending& ending, const run::Run& run) {
  const Errors& chain = ending.chain;
  const std::optional<int> status = run.exit_code();
  const bool would_show_ending =
      status ? *status >= process::k_timeout_status : !run.log().console_tail.empty();
  const bool has_passed =
      run.log().tests && !run.log().tests->has_failures() && run.log().unfinished_test.empty();
  std::vector<Episode*> fitting =
      untaken(all, [&](const Episode& each) { return each.is_quoted_by(ending); });
  if (fitting.empty() && !(chain.empty() && (status == 0 || has_passed))) {
    if (chain.empty() ? would_show_ending : std::ranges::all_of(chain, may_mask)) {
      fitting = untaken(all, [&](const Episode& each) { return !each.was_survived(run.log()); });
    } else if (std::ranges::none_of(chain, can_be_root)) {
      fitting = untaken(all, [](const Episode&) { return true; });
    }
  }
  const bool survived_a_pass = std::ranges::any_of(ending.survived, tells_of_failed_pass);
  std::erase_if(fitting, [&](const Episode* each) {
    return quotes(ending.survived, each->root().record()) || (survived_a_pass && each->has_failed_pass());
  });
  std::vector<Episode*> last_ones;
  std::set<std::string> processes;
  for (auto episode = fitting.rbegin(); episode != fitting.rend(); ++episode) {
    if (processes.insert((*episode)->process).second) {
      last_ones.insert(last_ones.begin(), *episode);
    }
  }
  return last_ones;
}

/// With logs on the console, a test's part has its own. The last counts, unless the test names another error.
void take_printed(Account& account) {
  Ending& ending = account.ending;
  const Episodes own = episodes_of(ending.printed, [](const JudgedError&) { return true; });
  const auto quoted =
      std::ranges::find_if(own, [&](const Episode& each) { return each.is_quoted_by(ending); });
  const bool is_open = std::ranges::all_of(ending.chain, [](const JudgedError& error) {
    return !can_be_root(error) || may_mask(error) || error.record().marks.is_expectation;
  });
  if (quoted != own.end() || (is_open && !own.empty())) {
    account.logged = (quoted != own.end() ? *quoted : own.back()).errors;
  }
  std::erase_if(ending.printed, is_logged_by_pypto);
}

/// What an ending that names no error of its own shows of the episode behind it.
enum class Hint { none, failed_pass, crash, anything };

Hint hint_of(const Account& account) {
  const Errors& chain = account.ending.chain;
  if (!account.logged.empty() || account.ending.kind == Ending::Kind::run || chain.empty()) {
    return Hint::none;
  }
  const JudgedError& first = chain.front();
  if (first.record().origin == logs::Origin::crash) {
    return Hint::crash;
  }
  if (std::ranges::any_of(chain, can_be_root) && !std::ranges::all_of(chain, may_mask)) {
    return Hint::none;
  }
  if (tells_of_failed_pass(first)) {
    return Hint::failed_pass;
  }
  static const Pattern own_check(R"( - [aA]sser)");
  const bool may_be_pyptos = first.record().test_part == logs::TestPart::verdict
                                 ? !own_check.found_in(first.record().text)
                                 : !is_own_python(first.record());
  return may_be_pyptos ? Hint::anything : Hint::none;
}

bool fits(const Episode& episode, Hint hint) {
  const auto is_crash = [](const JudgedError& error) { return error.record().origin == logs::Origin::crash; };
  return hint == Hint::anything ||
         (hint == Hint::crash ? std::ranges::any_of(episode.errors, is_crash) : episode.has_failed_pass());
}

/// Once a pass has failed, PyPTO's later exceptions repeat that error in place of their own, which is then
/// the next in the log.
void take_quoted(Account& account, Episodes& episodes, const std::vector<Account>& accounts) {
  const auto is_quoted = [&](const Episode& episode) { return episode.is_quoted_by(account.ending); };
  if (const auto fresh = untaken(episodes, is_quoted); !fresh.empty()) {
    fresh.front()->give_to(account);
    return;
  }
  const auto stale = std::ranges::find_if(episodes, is_quoted);
  if (stale == episodes.end()) {
    return;
  }
  const auto next = std::find_if(stale, episodes.end(), [&](const Episode& episode) {
    return !episode.is_taken && episode.process == stale->process &&
           std::ranges::none_of(accounts,
                                [&](const Account& other) { return episode.is_quoted_by(other.ending); });
  });
  const bool is_repeat =
      next == episodes.end() || stale->root().record().count > 1 || !stale->has_failed_pass();
  (is_repeat ? stale : next)->give_to(account);
}

/// Tests and episodes are both in the order of time, so they pair off when there are as many of each.
void take_in_order(Hint hint, std::vector<Account>& accounts, Episodes& episodes, const run::Run& run) {
  const std::vector<Episode*> pool = untaken(episodes, [&](const Episode& each) { return fits(each, hint); });
  std::vector<Account*> needy;
  for (Account& account : accounts) {
    if (hint_of(account) == hint && !account.is_unmatched) {
      needy.push_back(&account);
    }
  }
  if (pool.empty() || needy.empty()) {
    return;
  }
  std::ranges::stable_sort(needy, {}, [](const Account* account) {
    const Place& place = account->ending.chain.front().record().found_at;
    return std::tie(place.file, place.line);
  });
  const bool are_all_alike = std::ranges::all_of(pool, [&](const Episode* episode) {
    return are_alike(episode->root().record(), pool.front()->root().record());
  });
  std::size_t logged = 0;
  for (const Episode* episode : pool) {
    logged += episode->root().record().count;
  }
  if (pool.size() == needy.size() || (are_all_alike && logged >= needy.size())) {
    for (std::size_t i = 0; i < needy.size(); ++i) {
      pool[std::min(i, pool.size() - 1)]->give_to(*needy[i]);
    }
    return;
  }
  // Of programs that ran in turn, only the last one's log may be at hand.
  if (needy.back()->ending.kind != Ending::Kind::test && pool.size() < needy.size()) {
    pool.back()->give_to(*needy.back());
    return;
  }
  for (Account* account : needy) {
    account->is_unmatched = true;
  }
  // A test that passed may have expected any of them.
  if (const auto& tests = run.log().tests; tests && tests->passed + tests->xfailed == 0) {
    for (Episode* episode : pool) {
      episode->give_to(accounts.emplace_back());
    }
  }
}

}  // namespace

std::vector<Account> accounts_of(std::vector<Ending> endings, const Errors& errors, const run::Run& run) {
  std::vector<Account> accounts;
  for (Ending& ending : endings) {
    take_printed(accounts.emplace_back(Account{.ending = std::move(ending)}));
  }
  Episodes episodes = episodes_of(errors, [](const JudgedError& error) {
    return error.record().test_part == logs::TestPart::none && error.role() != knowledge::Role::mismatch;
  });
  const auto take_quoted_by = [&](Ending::Kind kind) {
    for (Account& account : accounts) {
      if (account.ending.kind == kind && account.logged.empty()) {
        take_quoted(account, episodes, accounts);
      }
    }
  };
  take_quoted_by(Ending::Kind::test);
  const auto main = std::ranges::find_if(
      accounts, [](const Account& each) { return each.ending.kind == Ending::Kind::run; });
  std::vector<Episode*> fatal;
  if (main != accounts.end()) {
    // A harness's cases all end alike, and the first of them is not the last in the log.
    const Hint own = hint_of({.ending = {.chain = main->ending.chain}});
    const bool has_twin =
        own == Hint::failed_pass && std::ranges::any_of(accounts, [&](const Account& other) {
          return hint_of(other) == own &&
                 process_of(other.ending.chain[0].record()) == process_of(main->ending.chain[0].record());
        });
    if (has_twin) {
      main->ending.kind = Ending::Kind::other;
    } else if (fatal = fatal_episodes(episodes, main->ending, run); !fatal.empty()) {
      fatal.front()->give_to(*main);
    }
  }
  take_quoted_by(Ending::Kind::other);
  for (const Hint hint : {Hint::failed_pass, Hint::crash, Hint::anything}) {
    take_in_order(hint, accounts, episodes, run);
  }
  for (Episode* episode : fatal) {
    if (!episode->is_taken) {
      episode->give_to(accounts.emplace_back());
    }
  }
  return accounts;
}

}  // namespace ptodiag::triage
