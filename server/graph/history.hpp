#pragma once

#include "graph/trail.hpp"

#include <string>
#include <vector>

namespace ptodiag::graph {

/// One thing that one pass did.
struct Event {
  std::string pass;  ///< As pass_names().
  Change change;
};

/// What happens to one node, gathered while walking back through the passes.
class History {
public:
  /// The node may be of any state: it is picked up where it last exists. An op brings the operands that it
  /// then has. A spot in the main graph finds a node that has moved to a leaf.
  explicit History(NodeId subject) : m_subject(subject) {}

  /// Takes the steps last first.
  void record(const State& earlier, const State& later);

  /// In the order of the passes.
  std::vector<Event> events() const { return {m_events.rbegin(), m_events.rend()}; }

private:
  void pick_up(const State& state);

  NodeId m_subject;
  bool m_is_found = false;
  std::vector<NodeId> m_followed;
  std::vector<Event> m_events;
};

/// The passes between two states: one, unless a dump cannot be read. "?" stands for any that left no dump.
std::string pass_names(const State& earlier, const State& later);

}  // namespace ptodiag::graph
