#pragma once

#include "process/command.hpp"
#include "process/limits.hpp"
#include "process/tree.hpp"

#include <chrono>

namespace ptodiag::process {

/// The memory that new allocations can still get: the machine's, or less within a container's or a job's
/// cgroup. `root` is where proc/ and sys/ are.
std::uint64_t free_memory(const fs::path& root = "/");

/// Holds a run against its limits.
class Meter {
public:
  /// `folder` may be empty.
  Meter(Limits limits, fs::path folder);

  struct Excess {
    Ending ending;
    std::uint64_t bytes;
  };
  /// Cheap to call often: it measures only now and then, and never within a run's first moments.
  std::optional<Excess> check(const ProcessTree& tree, std::uint64_t output_bytes);

private:
  /// Spaces measurements so that they take a small share of one core.
  class Pace {
  public:
    template <typename Measure>
    void when_due(const Measure& measure);

  private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds k_shortest_pause{100};
    Clock::time_point m_due = Clock::now() + k_shortest_pause;
  };

  std::optional<Excess> check_memory(const ProcessTree& tree) const;
  void update_disk_allowance();

  Limits m_limits;
  fs::path m_folder;
  Pace m_memory_pace;
  Pace m_disk_pace;
  std::uint64_t m_folder_bytes = 0;
  std::uint64_t m_disk_allowance = 0;
};

}  // namespace ptodiag::process
