#include "python/install.hpp"

#include "process/run.hpp"
#include "support/pattern.hpp"

namespace ptodiag::python {
namespace {

std::string version_in(const fs::path& site_packages) {
  static const Pattern metadata(R"(^(?:cann[-_])?pypto-(\d[^-]*).*\.(?:dist|egg)-info$)");
  for (const fs::directory_entry& entry : list_folder(site_packages)) {
    const std::string name = entry.path().filename().string();
    if (const auto found = metadata.search(name)) {
      return found->str(1);
    }
  }
  return {};
}

bool is_package(const fs::path& folder) {
  return folder.filename() == "pypto" && is_file(folder / "__init__.py");
}

}  // namespace

std::optional<Install> Install::find(const fs::path& path) {
  if (path.empty()) {
    return std::nullopt;
  }
  for (fs::path folder = absolute_path(path) / "pypto"; folder.has_relative_path();
       folder = folder.parent_path()) {
    if (is_package(folder)) {
      return Install{folder, version_in(folder.parent_path())};
    }
  }
  return std::nullopt;
}

std::optional<Install> Install::beside(const fs::path& program) {
  for (const fs::directory_entry& entry : list_folder(program.parent_path().parent_path() / "lib")) {
    if (const fs::path folder = entry.path() / "site-packages/pypto"; is_package(folder)) {
      return find(folder);
    }
  }
  return std::nullopt;
}

std::int64_t Install::built_ns() const {
  std::int64_t newest = 0;
  for (const fs::path& place : {folder, folder / "lib"}) {
    for (const fs::directory_entry& entry : list_folder(place)) {
      if (entry.path().extension() == ".so") {
        newest = std::max(newest, Fingerprint::of(entry.path()).modified_ns);
      }
    }
  }
  return newest;
}

std::string with_own_environment(const fs::path& program, const std::string& path) {
  const fs::path own = program.parent_path();
  const auto python = process::find_program("python3", {{"PATH", path}});
  const bool is_needed =
      is_file(own / "python3") && Install::beside(program) && !(python && Install::beside(*python));
  return is_needed ? own.string() + ":" + path : path;
}

}  // namespace ptodiag::python
