#include "cases/disk_usage.hpp"

#include <algorithm>

namespace ptodiag::cases {

DiskUsage DiskUsage::of(const Case& subject) {
  DiskUsage usage;
  std::error_code error;
  if (fs::is_empty(subject.folder(), error)) {
    usage.last_written = fs::last_write_time(subject.folder(), error);  // It may be in the making.
  }
  for (fs::recursive_directory_iterator it(subject.folder(), error); !error && it != fs::end(it);
       it.increment(error)) {
    std::error_code ignored;
    if (fs::is_regular_file(it->symlink_status(ignored))) {
      usage.bytes += Fingerprint::of(it->path()).size;
      usage.last_written = std::max(usage.last_written, it->last_write_time(ignored));
    }
  }
  return usage;
}

}  // namespace ptodiag::cases
