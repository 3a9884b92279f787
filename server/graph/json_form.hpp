#pragma once

#include "graph/graph.hpp"
#include "support/result.hpp"

namespace simdjson::dom {
class element;
}

namespace ptodiag::graph {

/// The function of a JSON dump. Keys that are unknown are ignored, and those that are absent keep their
/// default.
Result<Function> function_from_json(const simdjson::dom::element& document);

}  // namespace ptodiag::graph
