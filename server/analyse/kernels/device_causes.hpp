#pragma once

#include "device/fault_location.hpp"
#include "support/text.hpp"

#include <string_view>
#include <vector>

namespace ptodiag::analyse {

/// One of the four things that make a core trap or hang.
struct DeviceCause {
  std::string_view id;
  Text name;
  Text check;  ///< What would confirm or clear it.
  int weight = 0;
  std::vector<Text> signs;
};

/// All four, the best supported first. The weights order the evidence, and are no probabilities. `location`
/// is that of the report's first group.
std::vector<DeviceCause> rank_device_causes(const device::DeviceReport& report,
                                            const device::FaultLocation& location, bool is_timeout);

}  // namespace ptodiag::analyse
