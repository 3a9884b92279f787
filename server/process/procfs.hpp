#pragma once

#include "support/files.hpp"
#include "support/strings.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <sys/types.h>
#include <unistd.h>

#include <array>
#include <optional>

// Reads /proc. All of it is async-signal-safe, because the keeper uses it after a fork.

namespace ptodiag::process {

struct ProcessStatus {
  pid_t pid = 0;
  pid_t parent = 0;
  pid_t session = 0;

  /// Nothing when the process is gone.
  static std::optional<ProcessStatus> of(pid_t pid);
};

/// Calls `visit` with each name in `folder` that is a number.
template <typename Visit>
void for_each_number_in(const Descriptor& folder, const Visit& visit) {
  alignas(dirent) std::array<char, 8192> entries{};
  for (long size = 0; (size = ::syscall(SYS_getdents64, folder.get(), entries.data(), entries.size())) > 0;) {
    for (long at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent*>(entries.data() + at);
      if (const auto number = parse_integer(entry->d_name)) {
        visit(*number);
      }
      at += entry->d_reclen;
    }
  }
}

template <typename Visit>
void for_each_process(const Visit& visit) {
  for_each_number_in(Descriptor(::open("/proc", O_RDONLY | O_DIRECTORY | O_CLOEXEC)), [&](pid_t pid) {
    if (const auto status = ProcessStatus::of(pid)) {
      visit(*status);
    }
  });
}

}  // namespace ptodiag::process
