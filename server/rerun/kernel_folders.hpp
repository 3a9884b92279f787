#pragma once

#include "support/files.hpp"

#include <vector>

namespace ptodiag::rerun {

/// With fixed output paths, 0.2.0 writes kernel_aicore and kernel_aicpu into the working folder. While this
/// lives, those are links into `kept`; afterwards what the run wrote is there, and they are gone. One that
/// the user already has is left alone.
class KernelFolders {
public:
  KernelFolders(const fs::path& working_folder, fs::path kept);
  KernelFolders(const KernelFolders&) = delete;
  KernelFolders(KernelFolders&&) = delete;
  KernelFolders& operator=(const KernelFolders&) = delete;
  KernelFolders& operator=(KernelFolders&&) = delete;
  ~KernelFolders();

private:
  fs::path m_kept;
  std::vector<fs::path> m_links;
};

}  // namespace ptodiag::rerun
