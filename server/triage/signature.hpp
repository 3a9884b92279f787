#pragma once

#include <string>
#include <string_view>

namespace ptodiag::triage {

/// An error message without what differs between two runs of one failure: pids, addresses, times, the
/// attempt's folder, and line numbers, which move with any edit. Sizes, names and magics stay.
std::string signature_of(std::string_view message);

}  // namespace ptodiag::triage
