#include "cases/intake.hpp"
#include "cli/commands.hpp"

#include <algorithm>
#include <chrono>

namespace ptodiag::cli {
namespace {

struct Usage {
  std::uint64_t bytes = 0;
  fs::file_time_type last_written = fs::file_time_type::min();
  bool is_running = false;
};

/// Follows no link, so it stays inside the case.
Usage usage_of(const cases::Case& subject) {
  Usage usage;
  std::error_code error;
  for (fs::recursive_directory_iterator it(subject.folder(), error); !error && it != fs::end(it);
       it.increment(error)) {
    std::error_code ignored;
    if (fs::is_regular_file(it->symlink_status(ignored))) {
      usage.bytes += Fingerprint::of(it->path()).size;
      usage.last_written = std::max(usage.last_written, it->last_write_time(ignored));
      usage.is_running =
          usage.is_running || (it->path().filename() == "running.lock" && FileLock::is_held(it->path()));
    }
  }
  return usage;
}

}  // namespace

Result<Text> clean(const cases::Store& store, const CleanOptions& options) {
  const auto cutoff = fs::file_time_type::clock::now() - std::chrono::days(options.older_than_days);
  const std::vector<cases::Case> all = store.list();
  std::size_t count = 0;
  std::uint64_t bytes = 0;
  for (const cases::Case& subject : all) {
    if (const Usage usage = usage_of(subject); usage.last_written <= cutoff && !usage.is_running) {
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
