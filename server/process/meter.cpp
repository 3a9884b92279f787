#include "process/meter.hpp"

#include "support/strings.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <numeric>

namespace ptodiag::process {
namespace {

constexpr std::uint64_t k_unbounded = std::numeric_limits<std::uint64_t>::max();
/// Nine times the logs and dumps of a kernel with 11,000 ops a graph.
constexpr std::uint64_t k_default_disk = std::uint64_t{10} << 30U;
/// Python with torch and PyPTO takes about this. A smaller run is not the one that starves a machine.
constexpr std::uint64_t k_modest_memory = std::uint64_t{512} << 20U;

/// Three quarters of what the run holds and could still get. It shrinks as others take their part, so runs
/// side by side do not add up to more than there is.
std::uint64_t fair_share(std::uint64_t used, std::uint64_t free) {
  return (used / 4 + free / 4) * 3;
}

/// The sum of the named figures, in a file of lines such as "RssAnon:  5120 kB" or "anon 5242880".
std::optional<std::uint64_t> bytes_in(const fs::path& file, std::initializer_list<std::string_view> names) {
  std::optional<std::uint64_t> sum;
  std::ifstream lines(file);
  for (std::string name, rest; lines >> name && std::getline(lines, rest);) {
    if (std::ranges::count(names, name) > 0) {
      const auto figure = parse_integer<std::uint64_t>(split(trim(rest), ' ').front());
      sum = sum.value_or(0) + figure.value_or(0) * (rest.ends_with("kB") ? 1024 : 1);
    }
  }
  return sum;
}

/// Pages of files, such as a library's or a model's, are left out: the kernel can drop them.
std::uint64_t resident_bytes(pid_t pid) {
  return bytes_in("/proc/" + std::to_string(pid) + "/status", {"RssAnon:", "RssShmem:"}).value_or(0);
}

/// The same, with each page divided among the forks that share it. Far slower to read.
std::uint64_t own_bytes(pid_t pid) {
  const auto share = bytes_in("/proc/" + std::to_string(pid) + "/smaps_rollup", {"Pss:"});
  return std::min(resident_bytes(pid), share.value_or(k_unbounded));
}

/// Under cgroups of version 2 or 1.
std::uint64_t room_in_cgroup(const fs::path& group) {
  for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
    if (std::uint64_t limit = 0; std::ifstream(group / name) >> limit) {
      return limit - std::min(limit, bytes_in(group / "memory.stat", {"anon", "total_rss"}).value_or(0));
    }
  }
  return k_unbounded;
}

/// Follows no link.
std::uint64_t bytes_under(const fs::path& folder) {
  constexpr std::uint64_t k_block = 512;
  std::uint64_t bytes = 0;
  for (const fs::directory_entry& entry : list_folder(folder)) {
    if (struct stat status{}; ::lstat(entry.path().c_str(), &status) == 0) {
      bytes += static_cast<std::uint64_t>(status.st_blocks) * k_block;
      bytes += S_ISDIR(status.st_mode) ? bytes_under(entry.path()) : 0;
    }
  }
  return bytes;
}

}  // namespace

std::uint64_t free_memory(const fs::path& root) {
  std::uint64_t free = bytes_in(root / "proc/meminfo", {"MemAvailable:"}).value_or(k_unbounded);
  std::ifstream memberships(root / "proc/self/cgroup");
  // "0::/user.slice/job" in version 2, "4:memory:/docker/1f3a" in version 1.
  for (std::string line; std::getline(memberships, line);) {
    const std::vector<std::string_view> fields = split(line, ':');
    if (fields.size() == 3 && (fields[1].empty() || fields[1] == "memory")) {
      fs::path group = root / "sys/fs/cgroup" / fields[1];
      for (const std::string_view step : split(fields[2], '/')) {
        free = std::min(free, room_in_cgroup(group /= step));
      }
    }
  }
  return free;
}

Meter::Meter(Limits limits, fs::path folder) : m_limits(limits), m_folder(std::move(folder)) {
  update_disk_allowance();
}

void Meter::update_disk_allowance() {
  std::error_code ignored;  // The space then reads as unbounded.
  const std::uint64_t share = fair_share(m_folder_bytes, fs::space(m_folder, ignored).available);
  m_disk_allowance = m_limits.disk.value_or(std::min(k_default_disk, share));
}

template <typename Measure>
void Meter::Pace::when_due(const Measure& measure) {
  if (const auto start = Clock::now(); start >= m_due) {
    measure();
    const auto end = Clock::now();
    m_due = end + std::clamp<Clock::duration>((end - start) * 20, k_shortest_pause, k_shortest_pause * 20);
  }
}

std::optional<Meter::Excess> Meter::check_memory(const ProcessTree& tree) const {
  const std::vector<pid_t> members = tree.members();
  std::uint64_t used = 0;
  for (const auto measure : {resident_bytes, own_bytes}) {
    used = std::transform_reduce(members.begin(), members.end(), std::uint64_t{0}, std::plus(), measure);
    if (m_limits.memory ? used <= *m_limits.memory
                        : used <= k_modest_memory || used <= fair_share(used, free_memory())) {
      return std::nullopt;
    }
  }
  return Excess{Ending::memory_limit, used};
}

std::optional<Meter::Excess> Meter::check(const ProcessTree& tree, std::uint64_t output_bytes) {
  m_disk_pace.when_due([&] {
    m_folder_bytes = bytes_under(m_folder);
    update_disk_allowance();
  });
  const std::uint64_t written = std::max(m_folder_bytes, output_bytes);
  if (written > m_disk_allowance) {
    return Excess{Ending::disk_limit, written};
  }
  std::optional<Excess> excess;
  m_memory_pace.when_due([&] { excess = check_memory(tree); });
  return excess;
}

}  // namespace ptodiag::process
