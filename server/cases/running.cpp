#include "cases/running.hpp"

namespace ptodiag::cases {
namespace {

constexpr const char* k_running_lock = "running.lock";

}  // namespace

Result<FileLock> mark_running(const fs::path& folder) {
  TRY(create_private_folder(folder));
  return FileLock::acquire(folder / k_running_lock);
}

bool is_running(const fs::path& folder) {
  return FileLock::is_held(folder / k_running_lock);
}

}  // namespace ptodiag::cases
