#pragma once

#include "graph/trail.hpp"

#include <set>
#include <vector>

namespace ptodiag::graph {

/// How closely a node is related to others.
enum class Tie {
  none,
  near,    ///< Up to two ops away.
  direct,  ///< One of them, or an operand, producer or consumer of one.
};

/// Some nodes, followed back through the passes.
class Focus {
public:
  Focus() = default;
  Focus(const State& state, const std::vector<Spot>& spots);

  bool empty() const { return m_spots.empty(); }

  /// Moves from the state that it is in to the one before. A node that a pass made gives way to what it was
  /// made from: the nearest nodes that were there already, and the ops of the same opcode and line.
  void follow(const State& later, const State& earlier);

  Tie tie_of(int leaf, Node node) const;
  Tie tie_of(int leaf, const std::vector<Node>& nodes) const;

private:
  void spread(const State& state);

  std::set<Spot> m_spots;
  std::set<Spot> m_direct;
  std::set<Spot> m_near;
};

}  // namespace ptodiag::graph
