#include "process/limits.hpp"

#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::process {
namespace {

Result<std::optional<std::uint64_t>> users_limit(const char* variable, const Environment& environment) {
  constexpr double k_most_gigabytes = 1e9;
  const auto given = environment.find(variable);
  std::optional<std::uint64_t> largest;
  for (const std::string& value :
       {given == environment.end() ? "" : given->second, environment_variable(variable).value_or("")}) {
    if (const double gigabytes = parse_double(value).value_or(0); gigabytes > 0) {
      const auto bytes = static_cast<std::uint64_t>(std::min(gigabytes, k_most_gigabytes) * k_gigabyte);
      largest = std::max(largest.value_or(0), bytes);
    } else if (!value.empty()) {
      return bad_input(say("process.bad_limit", {{"variable", variable}, {"value", shorten(value, 40)}}));
    }
  }
  return largest;
}

}  // namespace

Result<Limits> Limits::or_users(const Environment& environment) const {
  TRY_ASSIGN(const auto users_memory, users_limit(k_memory_variable, environment));
  TRY_ASSIGN(const auto users_disk, users_limit(k_disk_variable, environment));
  return Limits{.memory = memory ? memory : users_memory, .disk = disk ? disk : users_disk};
}

}  // namespace ptodiag::process
