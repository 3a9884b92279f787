#include "graph/invariants.hpp"

#include "graph/checks.hpp"
#include "graph/describe.hpp"

#include <utility>

namespace ptodiag::graph {

std::span<const Invariant> all_invariants() {
  using enum Stage;
  static const std::vector<Invariant> k_invariants{
      {"unique-magics", checks::unique_magics},
      {"op-cycle", checks::op_cycle, start, never, DamageKind::order},
      {"operand-count", checks::operand_count},
      {"has-producer", checks::has_producer},
      {"has-transfer", checks::has_transfer},
      {"window", checks::window, start, never, DamageKind::size},
      {"transfer-window", checks::transfer_window, start, moves_generated},
      {"valid-shape", checks::valid_shape},
      {"valid-shape-fits", checks::valid_shape_fits, start, axes_combined},
      {"view-valid-shape", checks::view_valid_shape, start, moves_generated},
      {"operand-shapes", checks::operand_shapes, start, axes_combined, DamageKind::size},
      {"operand-dtypes", checks::operand_dtypes, start, never, DamageKind::size},
      {"attribute-values", checks::attribute_values},
      {"has-memory", checks::has_memory, memory_assigned},
      {"operand-memory", checks::operand_memory, memory_assigned, never, DamageKind::size},
      {"memory-path", checks::memory_path, memory_assigned},
      {"lowered-atomics", checks::lowered_atomics, atomics_removed},
      {"subgraph-ids", checks::subgraph_ids, partitioned, split},
      {"subgraph-cycle", checks::subgraph_cycle, partitioned, split, DamageKind::order},
      {"one-core", checks::one_core, partitioned},
      {"subgraph-boundary", checks::subgraph_boundary, adapted, split},
      {"lowered-moves", checks::lowered_moves, moves_generated},
      {"memory-ids", checks::memory_ids, prepared},
      {"subgraph-order", checks::subgraph_order, prepared, split},
      {"buffer-reuse", checks::buffer_reuse, split, scheduled},
      {"alloc-ops", checks::alloc_ops, allocated, scheduled},
      {"one-alloc", checks::one_alloc, allocated, scheduled},
      {"schedule-order", checks::schedule_order, scheduled, never, DamageKind::order},
      {"addresses", checks::addresses, scheduled, never, DamageKind::size},
      {"no-alloc", checks::no_alloc, allocs_removed},
      {"sync-pairs", checks::sync_pairs, synchronised},
      {"hazards", checks::hazards, synchronised},
      {"need-alloc", checks::need_alloc, ready},
  };
  return k_invariants;
}

Text Invariant::rule() const {
  return say(std::string("invariants.") + std::string(id));
}

std::vector<Violation> check(const Graph& graph, Phase phase) {
  std::vector<Violation> found;
  for (const Invariant& invariant : all_invariants()) {
    if (invariant.holds_at(phase.stage)) {
      Inspection inspection(graph, phase, invariant, found);
      invariant.check(inspection);
    }
  }
  return found;
}

void Inspection::report(std::vector<Node> nodes, std::string_view message, TextArgs args) {
  args.emplace("node", label_of(graph, nodes.at(0)));
  if (nodes.size() > 1) {
    args.emplace("other", label_of(graph, nodes[1]));
  }
  m_found.push_back({&m_invariant, std::move(nodes), say(message, args)});
}

const Tensor* Inspection::operand(const std::vector<int>& magics, std::size_t index) const {
  const Tensor* tensor = index < magics.size() ? graph.tensor(magics[index]) : nullptr;
  return tensor != nullptr && !tensor->shape.empty() ? tensor : nullptr;
}

}  // namespace ptodiag::graph
