#pragma once

// The functions behind the table in invariants.cpp. knowledge/messages/invariants.yaml states what each
// checks.

#include "graph/invariants.hpp"

#include <string_view>
#include <vector>

namespace ptodiag::graph {

/// One invariant being checked on one graph.
class Inspection {
public:
  Inspection(const Graph& subject, Phase its_phase, const Invariant& invariant, std::vector<Violation>& found)
      : graph(subject), phase(its_phase), m_invariant(invariant), m_found(found) {}

  const Graph& graph;
  const Phase phase;

  bool is_leaf() const { return graph.function().level == Function::Level::leaf; }
  /// A text dump has no memory ids, addresses or subgraph count.
  bool is_json() const { return graph.function().form == Function::Form::json; }

  /// Null when the op has no such operand, or the dump does not give its shape.
  const Tensor* input(const Op& op, std::size_t index) const { return operand(op.inputs, index); }
  const Tensor* output(const Op& op, std::size_t index = 0) const { return operand(op.outputs, index); }

  /// Besides `args`, the message may use {node} and {other}: the first two of `nodes`.
  void report(std::vector<Node> nodes, std::string_view message, TextArgs args = {});

private:
  const Tensor* operand(const std::vector<int>& magics, std::size_t index) const;

  const Invariant& m_invariant;
  std::vector<Violation>& m_found;
};

namespace checks {

// checks_structure.cpp
void unique_magics(Inspection& at);
void op_cycle(Inspection& at);
void operand_count(Inspection& at);
void has_producer(Inspection& at);
void lowered_atomics(Inspection& at);
void lowered_moves(Inspection& at);
void subgraph_ids(Inspection& at);
void subgraph_cycle(Inspection& at);
void subgraph_order(Inspection& at);
void one_core(Inspection& at);
void subgraph_boundary(Inspection& at);

// checks_shapes.cpp
void window(Inspection& at);
void has_transfer(Inspection& at);
void transfer_window(Inspection& at);
void valid_shape(Inspection& at);
void valid_shape_fits(Inspection& at);
void view_valid_shape(Inspection& at);
void operand_shapes(Inspection& at);
void attribute_values(Inspection& at);

// checks_memory.cpp
void operand_dtypes(Inspection& at);
void has_memory(Inspection& at);
void operand_memory(Inspection& at);
void memory_path(Inspection& at);
void memory_ids(Inspection& at);
void buffer_reuse(Inspection& at);
void alloc_ops(Inspection& at);
void one_alloc(Inspection& at);
void no_alloc(Inspection& at);
void schedule_order(Inspection& at);
void addresses(Inspection& at);
void sync_pairs(Inspection& at);
void need_alloc(Inspection& at);

// checks_hazards.cpp
void hazards(Inspection& at);

}  // namespace checks
}  // namespace ptodiag::graph
