#include "process/procfs.hpp"

#include <algorithm>
#include <charconv>
#include <string_view>

namespace ptodiag::process {

std::optional<ProcessStatus> ProcessStatus::of(pid_t pid) {
  std::array<char, 32> path{"/proc/"};
  std::ranges::copy("/stat", std::to_chars(path.data() + 6, &path.back(), pid).ptr);
  const Descriptor file(::open(path.data(), O_RDONLY | O_CLOEXEC));

  // 4120 (python3) S 4118 4120 4118 ...: the name may hold any character.
  std::array<char, 160> buffer{};
  const std::string_view line(buffer.data(), read_at(file, 0, buffer.data(), buffer.size()));
  std::size_t at = line.rfind(") ");
  if (at == std::string_view::npos) {
    return std::nullopt;
  }
  ++at;
  std::array<pid_t, 3> parent_group_session{};
  for (pid_t& field : parent_group_session) {
    at = line.find(' ', at + 1);
    if (at == std::string_view::npos) {
      return std::nullopt;
    }
    std::from_chars(line.data() + at + 1, line.data() + line.size(), field);
  }
  return ProcessStatus{.pid = pid, .parent = parent_group_session[0], .session = parent_group_session[2]};
}

}  // namespace ptodiag::process
