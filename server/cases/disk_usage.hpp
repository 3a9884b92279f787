#pragma once

#include "cases/case.hpp"

#include <chrono>
#include <cstdint>

namespace ptodiag::cases {

struct DiskUsage {
  std::uint64_t bytes = 0;
  fs::file_time_type last_written = fs::file_time_type::min();

  /// Follows no link, so it stays inside the case.
  static DiskUsage of(const Case& subject);

  bool is_older_than(std::chrono::days age) const {
    return last_written <= fs::file_time_type::clock::now() - age;
  }
};

}  // namespace ptodiag::cases
