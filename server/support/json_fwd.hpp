#pragma once

#include <nlohmann/json_fwd.hpp>

namespace ptodiag {

using Json = nlohmann::ordered_json;

}  // namespace ptodiag
