#include "cases/disk_usage.hpp"
#include "cli/commands.hpp"

#include <chrono>

namespace ptodiag::cli {

Result<Text> clean(const cases::Store& store, const CleanOptions& options) {
  const std::vector<cases::Case> all = store.list(cases::Store::Listing::with_remains);
  std::vector<cases::Case> candidates = all;
  if (options.name) {
    TRY_ASSIGN(const cases::Case named, store.open(*options.name));
    if (named.is_in_use()) {
      return failed(say("cli.case_in_use", {{"case", named.id()}}));
    }
    candidates = {named};
  }
  const std::chrono::days age(options.older_than_days);
  std::size_t count = 0;
  std::uint64_t bytes = 0;
  for (const cases::Case& subject : candidates) {
    if (const auto usage = cases::DiskUsage::of(subject);
        (options.name || usage.is_older_than(age)) && !subject.is_in_use()) {
      TRY(options.is_dry_run ? Result<>() : cases::remove_case(subject));
      ++count;
      bytes += usage.bytes;
    }
  }
  return say(options.is_dry_run ? "cli.would_clean" : "cli.cleaned", {{"count", count},
                                                                      {"megabytes", bytes / 1'000'000},
                                                                      {"home", store.home().string()},
                                                                      {"kept", all.size() - count}});
}

}  // namespace ptodiag::cli
