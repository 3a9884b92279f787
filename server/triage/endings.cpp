#include "triage/endings.hpp"

#include "logs/runner_line.hpp"
#include "support/strings.hpp"
#include "triage/survival.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <span>

namespace ptodiag::triage {
namespace {

using logs::TestPart;
using Endings = std::vector<Ending>;

/// PyPTO prints an error in a kernel before it raises it.
bool is_preview(const JudgedError& error) {
  return error.record().marks.is_echo || error.record().marks.is_parser_diagnostic;
}

/// PyPTO 0.2.0 compiles what it has of a kernel that raised, and that fails with "tile shape not set". Where
/// only this last exception was printed, the preview has the real one.
bool absorb(Ending& ending, const JudgedError& preview) {
  if (quotes(ending.chain, preview.record())) {
    ending.printed.push_back(preview);
  } else if (ending.chain.front().record().code == "F21004" && preview.record().marks.is_echo) {
    ending.chain.insert(ending.chain.begin(), preview);
  } else {
    return false;
  }
  return true;
}

bool is_telling(const Ending& ending) {
  return std::ranges::any_of(ending.chain, can_be_root);
}

bool is_fallout(const Ending& ending) {
  return ending.chain.front().role() == knowledge::Role::fallout;
}

/// One printed exception: its chain, or for a group the chains of its members.
struct Thrown {
  Ending whole;
  Endings members;

  const logs::Record& last() const { return whole.chain.back().record(); }
  const Ending& latest() const { return members.empty() ? whole : members.back(); }
  Ending& latest() { return members.empty() ? whole : members.back(); }

  Endings endings() const {
    Endings leaves = members;
    std::erase_if(leaves, [](const Ending& member) {
      return member.chain.back().record().exception.ends_with("ExceptionGroup");
    });
    return leaves.empty() ? Endings{whole} : leaves;
  }
};

/// `errors` are one process's.
std::vector<Thrown> thrown_among(const Errors& errors) {
  std::vector<Thrown> all;
  for (const JudgedError& error : errors) {
    const logs::Record& record = error.record();
    // What Python raises after PyPTO's terminate handler has spoken is debris of the same failure.
    if (!all.empty() &&
        (record.is_chained || all.back().whole.chain.front().record().marks.is_from_terminate_handler)) {
      all.back().latest().chain.push_back(error);
    } else if (!all.empty() && record.is_group_member) {
      all.back().members.push_back({.chain = {error}});
    } else {
      all.push_back({.whole = {.chain = {error}}});
    }
  }
  std::vector<Thrown> kept;  // Last first.
  for (auto thrown = all.rbegin(); thrown != all.rend(); ++thrown) {
    const Errors& chain = thrown->whole.chain;
    if (kept.empty() || chain.size() > 1 || !is_preview(chain[0]) || !absorb(kept.back().whole, chain[0])) {
      kept.push_back(std::move(*thrown));
    }
  }
  std::ranges::reverse(kept);
  return kept;
}

/// A runner says only that a child died. Its last words are in the test's output, or in the runner's own.
void add_last_words(Ending& ending, const Errors& outside) {
  const auto is_crash = [](const JudgedError& error) {
    return is_thrown(error) && error.record().origin == logs::Origin::crash;
  };
  const std::string function = logs::function_of(ending.test);
  Errors words;
  std::ranges::copy_if(ending.printed, std::back_inserter(words), is_crash);
  const auto in_test = std::ranges::find_if(outside, [&](const JudgedError& error) {
    return is_crash(error) &&
           std::ranges::count(error.record().traceback, function, &logs::PythonFrame::function) > 0;
  });
  if (in_test != outside.end()) {
    words.push_back(*in_test);
  }
  ending.chain.insert(ending.chain.begin(), words.begin(), words.end());
}

/// `errors` stand in one test's part of the console.
Endings endings_of_test(const Errors& errors, const Errors& outside) {
  Errors report;
  Errors printed;
  for (const JudgedError& error : errors) {
    (error.record().test_part == TestPart::output ? printed : report).push_back(error);
  }
  const std::vector<Thrown> thrown = thrown_among(report);
  if (thrown.empty()) {
    return {};
  }
  // GoogleTest goes on after a failed EXPECT.
  Endings endings = thrown.front().endings();
  for (const Thrown& later : std::span(thrown).subspan(1)) {
    printed.insert(printed.end(), later.whole.chain.begin(), later.whole.chain.end());
  }
  for (Ending& ending : endings) {
    ending.kind = Ending::Kind::test;
    ending.test = errors.front().record().test;
    for (const JudgedError& error : printed) {
      // What it printed and went on after is not its failure, and with several nobody's in particular.
      const bool is_other_exception = is_thrown(error) && !error.record().exception.empty();
      if (is_preview(error)) {
        absorb(ending, error);
      } else if (!is_other_exception && endings.size() == 1) {
        ending.printed.push_back(error);
      }
    }
    if (ending.chain.back().record().origin == logs::Origin::crash) {
      add_last_words(ending, outside);
    }
  }
  return endings;
}

std::string program_of(const Thrown& thrown) {
  const auto& frames = thrown.last().traceback;
  const auto top = std::ranges::find(frames, "<module>", &logs::PythonFrame::function);
  return thrown.last().handler == logs::Handler::interpreter && top != frames.end() ? top->place.file : "";
}

/// A program ends on its last exception. Before it, a console may hold those of other programs, and those
/// that a harness caught, case by case.
Endings endings_of_process(const Errors& errors, Survival& survival) {
  const std::vector<Thrown> all = thrown_among(errors);
  std::vector<const Thrown*> fatal;
  for (const Thrown& thrown : all) {
    if (!survival.was_survived(thrown.whole.chain)) {
      fatal.push_back(&thrown);
    }
  }
  // An exception that only passes a failure on, as a launcher's does, yields to any other.
  const auto is_mute = [&](const Thrown* thrown) {
    return !is_telling(thrown->latest()) && survival.was_caught(thrown->whole.chain) != true &&
           !thrown->latest().chain.front().record().marks.jit_compiled();
  };
  const auto is_uncaught_and_telling = [&](const Thrown* thrown) {
    return is_telling(thrown->latest()) && survival.was_caught(thrown->whole.chain) != true;
  };
  if (std::ranges::any_of(fatal, is_uncaught_and_telling)) {
    std::erase_if(fatal, is_mute);
  }
  if (fatal.empty()) {
    return {};
  }
  const Thrown* const last = fatal.back();
  const bool is_harness = survival.was_caught(last->whole.chain) == true;
  std::set<std::string> programs = {"", program_of(*last)};
  std::erase_if(fatal, [&](const Thrown* thrown) {
    const bool was_caught = survival.was_caught(thrown->whole.chain) == true;
    return thrown != last && (was_caught ? !is_harness : !programs.insert(program_of(*thrown)).second);
  });
  if (!is_harness) {
    std::ranges::rotate(fatal, fatal.end() - 1);
  }
  // The program did not survive an error that left PyPTO broken, although it caught it.
  for (const Thrown* earlier = fatal.front(); is_fallout(fatal.front()->whole) && earlier != all.data();) {
    if (!is_own_python((--earlier)->last())) {
      fatal.insert(fatal.begin(), earlier);
    }
  }
  Endings endings;
  for (const Thrown* thrown : fatal) {
    std::ranges::move(thrown->endings(), std::back_inserter(endings));
  }
  return endings;
}

/// Groups in the order of their first errors.
template <typename Key>
std::vector<Errors> grouped_by(const Errors& errors, Key key) {
  std::vector<Errors> groups;
  std::map<std::string, std::size_t> index;
  for (const JudgedError& error : errors) {
    const auto [own, is_new] = index.try_emplace(key(error.record()), groups.size());
    (is_new ? groups.emplace_back() : groups[own->second]).push_back(error);
  }
  return groups;
}

}  // namespace

std::vector<Ending> endings_of(const Errors& errors, const run::Run& run) {
  Errors of_tests;
  Errors outside;
  for (const JudgedError& error : errors) {
    if (error.record().test_part != TestPart::none) {
      of_tests.push_back(error);
    } else if (is_thrown(error)) {
      outside.push_back(error);
    }
  }
  const auto part_of = [](const logs::Record& record) {
    return Place{record.found_at.file, record.test_line}.str();
  };
  Endings endings;
  for (const Errors& test : grouped_by(of_tests, part_of)) {
    std::ranges::move(endings_of_test(test, outside), std::back_inserter(endings));
  }

  Survival survival(run);
  Endings processes;
  for (const Errors& process : grouped_by(outside, process_of)) {
    std::ranges::move(endings_of_process(process, survival), std::back_inserter(processes));
  }
  // A rank that only lost its peer, or a launcher, comes after the one that says why.
  std::ranges::stable_partition(processes, [](const Ending& ending) {
    return is_telling(ending) || ending.chain.front().record().marks.jit_compiled();
  });
  const logs::Digest& log = run.log();
  if (processes.empty() && (endings.empty() || was_struck_down(run) || !log.unfinished_test.empty())) {
    processes.push_back({.survived = outside});
  }
  if (!processes.empty()) {
    processes.front().kind = Ending::Kind::run;
    processes.front().test = log.unfinished_test;
  }
  std::ranges::move(processes, std::back_inserter(endings));
  return endings;
}

}  // namespace ptodiag::triage
