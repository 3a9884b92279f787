#pragma once

// The answers of inspect_graph, each as rows.

#include "graph/trail.hpp"
#include "tools/framework/page.hpp"

#include <vector>

namespace ptodiag::tools {

/// The node with all its fields, then what is next to it.
void list_node(const graph::Graph& graph, graph::Node node, Page& page);

void list_violations(const graph::State& state, Language language, Page& page);

/// The total of each memory, then the buffers.
void list_live_buffers(const graph::Graph& graph, const graph::Op& op, Page& page);

/// Unexpected changes first, then other changes, then what was added and removed.
void list_changes(const graph::State& before, const graph::State& after, Page& page);

/// These two return what could not be read.
Result<std::vector<Text>> list_passes(const graph::FunctionDumps& function, const Context& context,
                                      Page& page);
Result<std::vector<Text>> list_history(const graph::FunctionDumps& function, graph::NodeId spot,
                                       const Context& context, Page& page);

}  // namespace ptodiag::tools
