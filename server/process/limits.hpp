#pragma once

#include "support/environment.hpp"
#include "support/result.hpp"

#include <cstdint>
#include <optional>

namespace ptodiag::process {

constexpr double k_gigabyte = 1 << 30;
constexpr const char* k_memory_variable = "PTODIAG_MEMORY_GB";
constexpr const char* k_disk_variable = "PTODIAG_DISK_GB";

/// The most that a run may use, in bytes. Without a figure, it may take three quarters of what is free to it,
/// and of the disk no more than 10 GB.
struct Limits {
  std::optional<std::uint64_t> memory;  ///< Resident, over all its processes. Address space is not counted.
  std::optional<std::uint64_t> disk;

  /// These, with what they leave open taken from the two variables. Of a value in the run's `environment` and
  /// one in ours, the larger counts.
  Result<Limits> or_users(const Environment& environment) const;
};

}  // namespace ptodiag::process
