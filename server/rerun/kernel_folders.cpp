#include "rerun/kernel_folders.hpp"

namespace ptodiag::rerun {

KernelFolders::KernelFolders(const fs::path& working_folder, fs::path kept) : m_kept(std::move(kept)) {
  for (const char* name : {"kernel_aicore", "kernel_aicpu"}) {
    std::error_code error;
    fs::create_directories(m_kept / name, error);
    fs::create_directory_symlink(m_kept / name, working_folder / name, error);
    if (!error) {
      m_links.push_back(working_folder / name);
    }
  }
}

KernelFolders::~KernelFolders() {
  for (const fs::path& link : m_links) {
    const fs::path target = m_kept / link.filename();
    std::error_code error;
    // PyPTO may have deleted the link and made a folder.
    if (!fs::is_symlink(link, error)) {
      fs::copy(link, target, fs::copy_options::recursive | fs::copy_options::overwrite_existing, error);
    }
    fs::remove_all(link, error);
    fs::remove(target, error);  // Only if it is empty.
  }
}

}  // namespace ptodiag::rerun
