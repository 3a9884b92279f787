#include "analyse/kernels/device_causes.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <array>

namespace ptodiag::analyse {
namespace {

/// What a sign adds to each cause: out of bounds, lost dependency, tiling, framework.
struct Sign {
  bool is_present;
  const char* message;
  std::array<int, 4> weights;
};

/// The stopped instruction, by the names of the calls that it was inlined from.
std::string calls_at(const device::FaultLocation& location) {
  std::string calls = location.op ? location.op->statement : "";
  for (const logs::Frame& frame : location.chain) {
    calls.append(" ").append(frame.name());
  }
  return calls;
}

std::vector<Sign> read_signs(const device::DeviceReport& report, const device::FaultLocation& location,
                             bool is_timeout) {
  static const Pattern bad_address(
      R"((?i)out of (?:range|bound)|address access is invalid|invalid GM address|GM is invalid|exceeds L1|\b(?:95|263|271)$)");
  static const Pattern unaligned(
      "(?i)align|(?:parameter|configuration)[^.]* (?:invalid|illegal)|burst (?:number|length)");
  static const Pattern copy(R"((?i)\b(?:\w+::)*(?:Dyn)?T?(?:Load|Store|Gather|Scatter|Index|Copy|UBCopy))");
  static const Pattern wait(R"(\b(?:wait_|pipe_barrier))");
  const device::FaultGroup first = report.groups.empty() ? device::FaultGroup() : report.groups.front();
  const std::string error = first.site.error_text + " " + first.site.error_code;
  const std::string calls = calls_at(location);
  const bool is_bounds_trap =
      contains(calls, "CheckInvalidAccessOfDDR") || std::ranges::any_of(report.tasks, [](const auto& task) {
        return task.retcode >= 507042 && task.retcode <= 507045;
      });
  const bool is_in_kernel = first.site.is_in_kernel() == true || !location.line.empty();
  const auto places = std::ranges::count_if(
      report.groups, [](const device::FaultGroup& group) { return group.site.is_in_kernel() == true; });
  const bool is_copy = copy.found_in(calls);
  const bool is_wait = wait.found_in(calls);
  return {
      {is_bounds_trap, "aicore.sign_bounds_trap", {6, 0, 0, 0}},
      {bad_address.found_in(error), "aicore.sign_bad_address", {4, 0, 1, 0}},
      {unaligned.found_in(error), "aicore.sign_unaligned", {0, 0, 3, 0}},
      {first.site.is_in_kernel() == false, "aicore.sign_in_framework", {0, 0, 0, 4}},
      {is_timeout, "aicore.sign_timeout", {0, 3, 0, 1}},
      {is_in_kernel && !is_timeout, "aicore.sign_in_kernel", {1, 0, 1, 0}},
      {is_in_kernel && is_copy, "aicore.sign_copy", {2, 0, 0, 0}},
      {is_in_kernel && is_wait, "aicore.sign_wait", {0, 1, 0, 0}},
      {location.op && !is_copy && !is_wait, "aicore.sign_compute", {0, 0, 2, 0}},
      {places == 1 && first.cores.size() > 1, "aicore.sign_same_place", {0, 0, 1, 0}},
      {places > 2, "aicore.sign_many_places", {0, 2, 0, 0}},
  };
}

}  // namespace

std::vector<DeviceCause> rank_device_causes(const device::DeviceReport& report,
                                            const device::FaultLocation& location, bool is_timeout) {
  std::vector<DeviceCause> causes{
      {"out-of-bounds", say("aicore.cause_bounds"), say("aicore.check_bounds")},
      {"lost-dependency", say("aicore.cause_dependency"), say("aicore.check_dependency")},
      {"tiling", say("aicore.cause_tiling"), say("aicore.check_tiling")},
      {"framework", say("aicore.cause_framework"), say("aicore.check_framework")}};
  for (const Sign& sign : read_signs(report, location, is_timeout)) {
    for (std::size_t i = 0; i < causes.size(); ++i) {
      if (sign.is_present && sign.weights.at(i) > 0) {
        causes[i].weight += sign.weights.at(i);
        causes[i].signs.push_back(say(sign.message));
      }
    }
  }
  std::ranges::stable_sort(causes, std::greater(), &DeviceCause::weight);
  return causes;
}

}  // namespace ptodiag::analyse
