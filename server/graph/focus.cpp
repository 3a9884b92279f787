#include "graph/focus.hpp"

#include "support/lists.hpp"

#include <algorithm>
#include <utility>

namespace ptodiag::graph {
namespace {

/// A tensor that very many ops share says nothing about any two of them.
constexpr std::size_t k_max_fan = 32;
constexpr std::size_t k_max_spots = 512;

std::set<NodeId> widened(const State& state, const std::set<NodeId>& spots) {
  std::set<NodeId> wider = spots;
  for (const NodeId& spot : spots) {
    const LoadedGraph* piece = state.piece(spot.leaf);
    const std::vector<Node> around =
        piece != nullptr ? piece->graph->neighbours(spot.node) : std::vector<Node>();
    for (std::size_t i = 0; i < around.size() && around.size() <= k_max_fan; ++i) {
      wider.insert({spot.leaf, around[i]});
    }
  }
  return wider;
}

/// What `made`, which only `later` has, came from.
std::vector<Node> sources_of(Node made, const Graph& later, const Graph& earlier) {
  std::vector<Node> sources;
  if (const Op* op = made.is_op() ? later.op(made.magic) : nullptr; op != nullptr && !op->place.empty()) {
    for (const Op& old : earlier.ops()) {
      if (old.place.line == op->place.line && old.opcode == op->opcode && later.op(old.magic) == nullptr &&
          sources.size() < k_max_fan) {
        sources.push_back(Node::op(old.magic));
      }
    }
  }
  std::vector<Node> queue{made};
  for (std::size_t next = 0; next < queue.size() && next < k_max_fan; ++next) {
    for (const Node neighbour : later.neighbours(queue[next])) {
      add_once(earlier.has(neighbour) ? sources : queue, neighbour, 2 * k_max_fan);
    }
  }
  return sources;
}

}  // namespace

Focus::Focus(const State& state, const std::vector<NodeId>& spots) : m_spots(spots.begin(), spots.end()) {
  spread(state);
}

void Focus::follow(const State& later, const State& earlier) {
  if (is_unchanged(earlier, later)) {
    return;
  }
  std::set<NodeId> followed;
  for (const NodeId& spot : m_spots) {
    const LoadedGraph* home = later.piece(spot.leaf);
    const LoadedGraph* origin = earlier.origin_of(spot.leaf);
    if (origin != nullptr && origin->graph->has(spot.node)) {
      followed.insert({origin->leaf(), spot.node});
    } else if (origin != nullptr && home != nullptr && followed.size() < k_max_spots) {
      for (const Node source : sources_of(spot.node, *home->graph, *origin->graph)) {
        followed.insert({origin->leaf(), source});
      }
    }
  }
  m_spots = std::move(followed);
  spread(earlier);
}

void Focus::spread(const State& state) {
  m_direct = widened(state, m_spots);
  m_near = widened(state, widened(state, widened(state, m_direct)));
}

Proximity Focus::proximity_of(int leaf, Node node) const {
  const NodeId spot{leaf, node};
  return m_direct.contains(spot) ? Proximity::direct
                                 : (m_near.contains(spot) ? Proximity::near : Proximity::none);
}

Proximity Focus::proximity_of(int leaf, const std::vector<Node>& nodes) const {
  Proximity closest = Proximity::none;
  for (const Node node : nodes) {
    closest = std::max(closest, proximity_of(leaf, node));
  }
  return closest;
}

}  // namespace ptodiag::graph
