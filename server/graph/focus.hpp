#pragma once

#include "graph/trail.hpp"

#include <set>
#include <vector>

namespace ptodiag::graph {

/// How closely a node is related to others.
enum class Proximity {
  none,
  near,    ///< Up to two ops away.
  direct,  ///< One of them, or an operand, producer or consumer of one.
};

/// Some nodes, followed back through the passes.
class Focus {
public:
  Focus() = default;
  Focus(const State& state, const std::vector<NodeId>& spots);

  bool empty() const { return m_spots.empty(); }

  /// Moves from the state that it is in to the one before. A node that a pass made gives way to what it was
  /// made from: the nearest nodes that were there already, and the ops of the same opcode and line.
  void follow(const State& later, const State& earlier);

  Proximity proximity_of(int leaf, Node node) const;
  Proximity proximity_of(int leaf, const std::vector<Node>& nodes) const;

private:
  void spread(const State& state);

  std::set<NodeId> m_spots;
  std::set<NodeId> m_direct;
  std::set<NodeId> m_near;
};

}  // namespace ptodiag::graph
