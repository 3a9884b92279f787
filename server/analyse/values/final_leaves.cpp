#include "analyse/values/final_leaves.hpp"

#include "graph/trail.hpp"

namespace ptodiag::analyse {

Text check_final_leaves(const run::Run& run) {
  std::size_t checked = 0;
  for (const graph::FunctionDumps& function : run.dumps().functions()) {
    const auto last = graph::load_state(graph::DumpPoint::last_of(function));
    for (const graph::LoadedGraph& piece : last ? last->pieces : std::vector<graph::LoadedGraph>()) {
      checked += piece.leaf() == graph::k_main ? 0 : 1;
      for (const graph::Violation& violation : *piece.violations) {
        if (violation.invariant->from >= graph::Stage::scheduled) {
          return say("values.hazard", {{"damage", violation.text}, {"file", piece.path.filename().string()}});
        }
      }
    }
  }
  return checked == 0 ? Text() : say("values.no_hazard", {{"count", checked}});
}

}  // namespace ptodiag::analyse
