#pragma once

#include "analyse/exhibits.hpp"
#include "graph/graph.hpp"

#include <vector>

namespace ptodiag::analyse {

/// `nodes` and what is next to them in `shown`, small enough to read. With `other`, the same graph on the
/// other side of a pass, it draws the same place in both and marks what differs; `is_before` says which side
/// this is.
Picture draw(Text title, const std::vector<graph::Node>& nodes, const graph::Graph& shown,
             const graph::Graph* other = nullptr, bool is_before = false);

}  // namespace ptodiag::analyse
