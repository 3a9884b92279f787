#include "codegen/locate.hpp"

#include "codegen/kernel_file.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <iterator>
#include <set>

namespace ptodiag::codegen {
namespace {

/// Where kernel_aicore can be. With fixed output paths it is in the working folder, or in
/// $ASCEND_WORK_PATH/pypto; in a distributed run, in a folder there that is named after the device.
std::vector<fs::path> kernel_folders(const logs::RunFiles& files) {
  std::vector<fs::path> parents = files.outputs;
  if (!files.root.empty()) {
    parents.push_back(files.root);
    parents.push_back(files.root / "pypto");
    for (const fs::directory_entry& child : list_folder(files.root)) {
      parents.push_back(child.path() / "pypto");
    }
  }
  std::vector<fs::path> folders;
  for (const fs::path& parent : parents) {
    if (parent.filename() == "kernel_aicore") {
      folders.push_back(parent);
      continue;
    }
    folders.push_back(parent / "kernel_aicore");
    for (const fs::directory_entry& child : list_folder(parent)) {
      if (parse_integer(child.path().filename().native())) {
        folders.push_back(child.path() / "kernel_aicore");
      }
    }
  }
  return folders;
}

template <typename Predicate>
std::vector<fs::path> those_of(const std::vector<fs::path>& kernels, Predicate predicate) {
  std::vector<fs::path> found;
  std::ranges::copy_if(kernels, std::back_inserter(found), predicate);
  return found;
}

}  // namespace

std::vector<fs::path> list_kernels(const logs::RunFiles& files) {
  std::vector<fs::path> kernels;
  std::set<fs::path> seen;
  for (const fs::path& folder : kernel_folders(files)) {
    std::error_code error;
    if (!is_folder(folder) || !seen.insert(fs::canonical(folder, error)).second) {
      continue;
    }
    for (const fs::directory_entry& entry : list_folder(folder)) {
      if (entry.path().extension() == ".cpp" && KernelName::of_file(entry.path().string())) {
        kernels.push_back(entry.path());
      }
    }
  }
  return kernels;
}

logs::RunFiles with_kernels_in(const fs::path& cwd, logs::RunFiles files) {
  if (!cwd.empty() && list_kernels(files).empty()) {
    files.outputs.push_back(cwd / "kernel_aicore");
  }
  return files;
}

std::vector<fs::path> kernels_named(const std::vector<fs::path>& kernels, std::string_view name) {
  if (KernelName::of_file(name)) {
    return those_of(kernels, [&](const fs::path& path) { return path.stem() == fs::path(name).stem(); });
  }
  if (const auto symbol = KernelName::of_symbol(name)) {
    const std::vector<fs::path> alike = those_of(kernels, [&](const fs::path& path) {
      const auto file = KernelName::of_file(path.string());
      return file && file->matches(*symbol);
    });
    // A subgraph can have a second kernel for full tiles, which only its symbol's key tells apart.
    const std::vector<fs::path> defining = those_of(alike, [&](const fs::path& path) {
      const auto file = KernelFile::read(path);
      return file && file->symbol() == name;
    });
    if (!alike.empty()) {
      return defining.empty() ? alike : defining;
    }
  }
  return those_of(kernels, [&](const fs::path& path) { return contains(path.filename().string(), name); });
}

}  // namespace ptodiag::codegen
