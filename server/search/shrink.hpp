#pragma once

#include "run/experiment.hpp"
#include "search/oracle.hpp"

namespace ptodiag::search {

/// A script that needs only pypto, torch and its own data files.
struct Reproducer {
  std::string script;
  std::map<std::string, std::string> data;  ///< The content of each, by the name that the script loads it by.
  bool keeps_kernel = false;                ///< Its own formula is what is wrong, so no part of that can go.
  std::size_t ops = 0;                      ///< As its last run saw them.

  /// Without blank ones.
  std::size_t lines() const;
};

/// The failing call of a run that was made with the `capture` profile: with made-up tensors, and with the
/// user's.
Result<std::vector<Reproducer>> captured_from(const run::Run& run, const triage::Failure& failure);

/// What shrinking needs of the world.
struct ShrinkMeans {
  /// Ever smaller scripts that seem to fail alike, starting with the reproducer's own.
  std::function<Result<std::vector<std::string>>(const Reproducer&)> cut_down;
  /// Runs one by itself, in an empty folder.
  std::function<Result<Seen>(const Reproducer&)> run_cold;
};

/// The smallest script with the same failure by the oracle, from the first of `starts` that has it at all.
Result<std::optional<Reproducer>> shrink(const triage::Failure& failure,
                                         const std::vector<Reproducer>& starts, const ShrinkMeans& means);

}  // namespace ptodiag::search
