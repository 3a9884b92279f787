#pragma once

#include "analyse/exhibits.hpp"
#include "analyse/graphs/damage.hpp"
#include "graph/history.hpp"

#include <optional>
#include <string>
#include <vector>

namespace ptodiag::analyse {

/// What a function's dumps say about a failure.
struct Blame {
  graph::State last;                 ///< The last state that could be read. Without pieces when none could.
  std::vector<graph::NodeId> named;  ///< What the failure names, in `last`.

  /// The damage that explains the failure, traced to where it began.
  std::optional<Damage> cause;
  bool is_tied = false;  ///< The failure names it, or the damage that it led to.
  /// Passes whose damage may explain it just as well. With any, `cause` convicts nobody.
  std::vector<std::string> rivals;
  bool starts_unsound = false;  ///< The first dump breaks an invariant.
  bool starts_at_first_pass = false;

  std::vector<graph::Event> history;  ///< Of the first named node.
  std::vector<PassStep> timeline;
  std::vector<Text> unreadable;
};

/// Walks back from the failure, and lets earlier damage take over from later damage that it led to.
Result<Blame> assign_blame(const graph::FunctionDumps& function, const Clue& clue, const Context& context);

}  // namespace ptodiag::analyse
