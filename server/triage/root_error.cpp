#include "triage/root_error.hpp"

#include "logs/entry.hpp"
#include "logs/line.hpp"
#include "logs/log_name.hpp"
#include "support/lists.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <iterator>
#include <map>

namespace ptodiag::triage {
namespace {

using knowledge::Role;
using logs::Origin;
using logs::Record;
using Errors = std::vector<JudgedError>;

/// Whether Python raised it with PyPTO nowhere on the stack.
bool is_own_python(const Record& record) {
  return record.code.empty() && !record.traceback.empty() &&
         std::ranges::none_of(record.traceback, [](const logs::PythonFrame& frame) {
           return contains(frame.place.file, "/pypto/");
         });
}

JudgedError judge(const logs::Incident& incident, const knowledge::RuleBook& rules) {
  const Record& record = incident.record;
  std::string subject = record.exception.empty() ? record.message : record.exception + ": " + record.message;
  const bool is_own = is_own_python(record);
  if (record.exception == "AssertionError" && is_own) {
    subject += "\n" + record.traceback.back().code;  // A bare assert says nothing else.
  }
  const std::string outermost = record.traceback.empty() ? "" : record.traceback.front().place.file;
  const std::string context = join({record.code, record.code_name, record.site.base_name(), outermost}, " ") +
                              (is_own ? " own-python" : "");
  return {&incident, rules.match(subject, context).value_or(knowledge::RuleMatch())};
}

bool is_logged_by_pypto(const JudgedError& error) {
  return error.record().logger == "PYPTO" && error.record().level == logs::Level::error;
}

/// A traceback or a dying process's last words, on the console.
bool is_ending(const JudgedError& error) {
  const Record& record = error.record();
  return record.logger.empty() && (record.origin == Origin::exception || record.origin == Origin::crash);
}

bool can_be_root(const JudgedError& error) {
  return error.role() != Role::cascade && error.role() != Role::harmless;
}

std::string process_of(const Record& record) {
  if (!record.rank.empty()) {
    return record.rank_name();
  }
  const fs::path file = record.found_at.file;
  if (const auto name = logs::LogName::of(file)) {
    return "pid " + std::to_string(name->pid);
  }
  // torchrun --log-dir gives each rank a folder.
  const std::string folder = file.parent_path().filename();
  return file.stem() == "stderr" && parse_integer(folder) ? "rank " + folder : file.filename().string();
}

/// The errors that one process logged for one failure.
struct Episode {
  std::string process;
  Errors errors;

  const JudgedError& root() const {
    const auto found = std::ranges::find_if(errors, can_be_root);
    return found == errors.end() ? errors.front() : *found;
  }

  /// A failure is over once it was thrown or its pass gave up, and when another pass has begun.
  bool is_continued_by(const JudgedError& next) const {
    if (!can_be_root(next) || contains(next.record().text, "Caught exception: ")) {
      return true;
    }
    const auto& pass = errors.back().incident->pass;
    const auto& next_pass = next.incident->pass;
    const bool is_same_pass = !pass || !next_pass || pass->record.found_at == next_pass->record.found_at;
    return is_same_pass && std::ranges::none_of(errors, [](const JudgedError& error) {
             return !error.record().site_function.empty() || error.record().message.starts_with("Run pass <");
           });
  }

  bool is_quoted_by(const Errors& ending) const {
    const std::string_view words = trim(first_line(root().record().message));
    return !words.empty() && std::ranges::any_of(ending, [&](const JudgedError& exception) {
      return contains(exception.record().message, words);
    });
  }
};

std::vector<Episode> episodes_of(const Errors& errors) {
  std::vector<Episode> episodes;
  std::map<std::string, std::size_t> latest;
  for (const JudgedError& error : errors) {
    if (!is_logged_by_pypto(error)) {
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

/// A program ends on its last exception, with those it was raised from. Of several tests or ranks, the first
/// to fail is taken. An exception that only passes a failure on, as a launcher's does, yields to any other.
Errors ending_of(const Errors& errors) {
  std::vector<Errors> chains;
  std::map<std::string, std::size_t> latest;
  for (const JudgedError& error : errors) {
    if (is_ending(error)) {
      const auto [own, is_first] = latest.try_emplace(process_of(error.record()));
      // What Python raises after PyPTO's terminate handler has spoken is debris of the same failure.
      if (is_first || (!error.record().is_chained &&
                       !chains[own->second].front().record().text.starts_with("Caught exception: "))) {
        own->second = chains.size();
        chains.emplace_back();
      }
      chains[own->second].push_back(error);
    }
  }
  const auto is_telling = [](const Errors& chain) { return std::ranges::any_of(chain, can_be_root); };
  if (std::ranges::any_of(chains, is_telling)) {
    std::erase_if(chains, std::not_fn(is_telling));
  }
  const auto has_owner_of_first = [&](const Errors& chain) {
    const Record& first = chains.front().front().record();
    return chain.front().record().test == first.test &&
           process_of(chain.front().record()) == process_of(first);
  };
  const auto last = std::find_if(chains.rbegin(), chains.rend(), has_owner_of_first);
  return last == chains.rend() ? Errors() : *last;
}

/// Whether the compiler was at work again after the episode.
bool was_survived(const Episode& episode, const logs::Digest& log) {
  const auto& later = log.last_pass ? std::optional(log.last_pass->record) : log.last_generated_op;
  const Record& last = episode.errors.back().record();
  return later && later->time > last.time && later->found_at.file == last.found_at.file;
}

/// Whether the exception is a stray one from inside the compiler, which may mask an error logged just before.
bool may_mask(const JudgedError& exception) {
  return has_wrappers_code(exception.record()) && contains(exception.record().text, "Failed to ");
}

/// Of each process the last episode that fits the way the run ended, the earliest of them first.
std::vector<Episode> fatal_episodes(std::vector<Episode> episodes, const Errors& ending,
                                    const run::Run& run) {
  const auto is_quoted = [&](const Episode& episode) { return episode.is_quoted_by(ending); };
  const bool would_show_ending =
      run.exit_code() ? *run.exit_code() >= process::k_timeout_status : !run.log().console_tail.empty();
  if (std::ranges::any_of(episodes, is_quoted)) {
    std::erase_if(episodes, std::not_fn(is_quoted));
  } else if (ending.empty() ? would_show_ending : std::ranges::all_of(ending, may_mask)) {
    std::erase_if(episodes, [&](const Episode& episode) { return was_survived(episode, run.log()); });
  } else if (std::ranges::any_of(ending, can_be_root)) {
    return {};
  }
  std::vector<Episode> last_ones;
  for (auto episode = episodes.rbegin(); episode != episodes.rend(); ++episode) {
    if (std::ranges::find(last_ones, episode->process, &Episode::process) == last_ones.end()) {
      last_ones.insert(last_ones.begin(), *episode);
    }
  }
  return last_ones;
}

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
    return is_logged_by_pypto(error) || is_ending(error) || !error.record().code.empty();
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
                          logs::signature_of(record.message) == logs::signature_of(root.message);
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
  return run.exit_code() == 0 || error.role() == Role::harmless ||
         (error.role() == Role::start && has_started) || was_only_slow;
}

bool includes(const Errors& errors, const JudgedError& error) {
  return std::ranges::find(errors, error.incident, &JudgedError::incident) != errors.end();
}

}  // namespace

bool has_wrappers_code(const Record& record) {
  return record.origin == logs::Origin::exception && record.code.starts_with("F0") &&
         record.code_name.empty() && record.site.empty();
}

std::string message_of(const Record& record) {
  static const Pattern wrapper(R"(\A(?:|DispatchError|FeError|Pypto\w*|\w*ParserError)\z)");
  const bool names_class = record.code.empty() && !wrapper.found_in(record.exception);
  return names_class ? record.exception + (record.message.empty() ? "" : ": ") + record.message
                     : record.message;
}

SortedErrors sort_errors(const run::Run& run, const knowledge::RuleBook& rules) {
  SortedErrors sorted;
  Errors errors;
  for (const logs::Incident& incident : run.log().errors) {
    const JudgedError error = judge(incident, rules);
    const bool is_claimed = error.match.rule != nullptr && error.match.rule->component;
    if (incident.record.level == logs::Level::error || is_claimed) {
      (is_harmless(error, run) ? sorted.harmless : errors).push_back(error);
    }
  }
  sorted.ending = ending_of(errors);
  const std::vector<Episode> episodes = episodes_of(errors);
  const std::vector<Episode> fatal = fatal_episodes(episodes, sorted.ending, run);

  Errors failure = fatal.empty() ? Errors() : fatal.front().errors;
  failure.insert(failure.end(), sorted.ending.begin(), sorted.ending.end());
  std::ranges::copy_if(errors, std::back_inserter(failure), [](const JudgedError& error) {
    return !is_logged_by_pypto(error) && !is_ending(error);
  });
  sorted.cause = best_cause(failure, rules);
  // A signal or a timeout says more than some line that merely looks like an error.
  const bool exited_by_itself = run.exit_code() && *run.exit_code() < process::k_timeout_status;
  sorted.root = choose_root(failure, sorted.cause, exited_by_itself);
  if (sorted.root) {
    sorted.peers = peers_of(sorted.root->record(), errors);
  }
  for (const JudgedError& error : failure) {
    if (!sorted.root || error.incident != sorted.root->incident) {
      (sorted.root ? sorted.cascade : sorted.harmless).push_back(error);
    }
  }
  for (const JudgedError& error : errors) {
    // What PyPTO logged before the fatal failure was survived. What is left repeats the failure, or follows
    // it.
    const bool was_before = is_logged_by_pypto(error) &&
                            (fatal.empty() || (process_of(error.record()) == fatal.front().process &&
                                               error.incident < fatal.front().errors.front().incident));
    if (!includes(failure, error)) {
      (was_before ? sorted.harmless : sorted.cascade).push_back(error);
    }
  }
  return sorted;
}

}  // namespace ptodiag::triage
