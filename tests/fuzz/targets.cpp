#include "fuzz/targets.hpp"

#include "helpers/scratch.hpp"

#include <array>
#include <fstream>
#include <stdexcept>

namespace ptodiag::fuzz {

std::span<const Target> all_targets() {
  static constexpr auto targets = std::to_array<Target>({
      {"archive", fuzz_archive},
      {"device", fuzz_device},
      {"encoding", fuzz_encoding},
      {"gdb", fuzz_gdb},
      {"host_settings", fuzz_host_settings},
      {"json_dump", fuzz_json_dump},
      {"kernel", fuzz_kernel},
      {"markup", fuzz_markup},
      {"mcp", fuzz_mcp},
      {"proposal", fuzz_proposal},
      {"run", fuzz_run},
      {"scalar", fuzz_scalar},
      {"script", fuzz_script},
      {"source", fuzz_source},
      {"text_dump", fuzz_text_dump},
      {"trace", fuzz_trace},
      {"yaml", fuzz_yaml},
  });
  return targets;
}

void promise(bool holds, const char* what) {
  if (!holds) {
    throw std::logic_error(std::string("broken promise: ") + what);
  }
}

fs::path fresh_folder() {
  static const test::Scratch scratch;
  fs::path folder = scratch / "input";
  fs::remove_all(folder);
  fs::create_directory(folder);
  return folder;
}

fs::path put(const fs::path& path, std::string_view content) {
  fs::create_directories(path.parent_path());
  std::ofstream file(path, std::ios::binary);
  promise((file << content).flush().good(), "the input can be written");
  return path;
}

}  // namespace ptodiag::fuzz
