#include "graph/history.hpp"

#include "graph/describe.hpp"
#include "support/strings.hpp"

#include <utility>

namespace ptodiag::graph {

std::string pass_names(const State& earlier, const State& later) {
  std::vector<std::string> passes;
  for (const PassDumps& pass : passes_between(earlier.moment, later.moment)) {
    passes.push_back(pass.name);
  }
  if (passes.empty() || has_undumped_passes(earlier.moment, later.moment)) {
    passes.emplace_back("?");
  }
  return join(passes, ", ");
}

void History::pick_up(const State& state) {
  for (const LoadedGraph& piece : state.pieces) {
    const bool is_meant =
        m_subject.leaf == k_main || piece.leaf() == k_main || piece.leaf() == m_subject.leaf;
    if (m_is_found || !is_meant || !piece.graph->has(m_subject.node)) {
      continue;
    }
    m_is_found = true;
    m_followed = {{piece.leaf(), m_subject.node}};
    for (const Node operand :
         m_subject.node.is_op() ? piece.graph->neighbours(m_subject.node) : std::vector<Node>()) {
      m_followed.push_back({piece.leaf(), operand});
    }
  }
}

void History::record(const State& earlier, const State& later) {
  pick_up(later);
  std::vector<Change> changes;
  std::vector<NodeId> older;
  for (const auto [leaf, node] : m_followed) {
    const LoadedGraph* origin = earlier.origin_of(leaf);
    if (origin == nullptr) {
      continue;
    }
    for (Change& change : diff_node(*origin->graph, *later.piece(leaf)->graph, node)) {
      changes.push_back(std::move(change));
    }
    if (origin->graph->has(node)) {
      older.push_back({origin->leaf(), node});
    }
  }
  m_followed = std::move(older);
  const bool was_found = m_is_found;
  pick_up(earlier);
  if (m_is_found && !was_found) {
    const Graph& graph = *earlier.piece(m_followed.front().leaf)->graph;
    changes.push_back({Change::Kind::removed, m_subject.node, label_of(graph, m_subject.node)});
  }
  for (auto change = changes.rbegin(); change != changes.rend(); ++change) {
    m_events.push_back({pass_names(earlier, later), std::move(*change)});
  }
}

}  // namespace ptodiag::graph
