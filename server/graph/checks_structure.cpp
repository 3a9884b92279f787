#include "graph/catalog.hpp"
#include "graph/checks.hpp"
#include "graph/cycles.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

namespace ptodiag::graph::checks {
namespace {

std::vector<Node> nodes_of(const Graph::Ops& ops) {
  std::vector<Node> nodes;
  for (const Op* op : ops) {
    nodes.push_back(Node::op(op->magic));
  }
  return nodes;
}

/// "a -> b -> c -> a"
std::string loop_text(std::vector<std::string> stops) {
  constexpr std::size_t k_max_stops = 12;
  if (stops.size() > k_max_stops) {
    stops.erase(stops.begin() + k_max_stops - 2, stops.end() - 2);
    stops.insert(stops.end() - 2, "...");
  }
  return join(stops, " -> ") + " -> " + stops.front();
}

struct Arity {
  std::size_t least = 0;
  bool is_exact = false;
};

/// Matmuls and copies take optional operands, such as a bias or a scale.
Arity inputs_of(const Op& op, OpKind kind) {
  if (kind == OpKind::binary || kind == OpKind::matmul) {
    return {op.opcode == "A_MULACC_B" ? 3U : 2U, kind == OpKind::binary};
  }
  return {1, is_vector(kind) || kind == OpKind::view || kind == OpKind::assemble};
}

/// Its opcode tells for an op that computes, and GraphPartition's mark for any other.
std::optional<bool> runs_on_cube(const Op& op) {
  if (const OpKind kind = kind_of(op.opcode); computes(kind)) {
    return kind == OpKind::matmul;
  }
  const std::string* mark = op.attribute("IS_CUBE");
  return mark != nullptr ? std::optional(*mark == "1") : std::nullopt;
}

bool is_written(const Graph& graph, int tensor) {
  return std::ranges::any_of(graph.producers(tensor), [](const Op* op) { return !op->is_alloc(); });
}

}  // namespace

void unique_magics(Inspection& at) {
  for (const Op& op : at.graph.ops()) {
    if (at.graph.op(op.magic) != &op) {
      at.report({Node::op(op.magic)}, "invariants.repeated_magic");
    }
  }
  for (const Tensor& tensor : at.graph.tensors()) {
    if (at.graph.tensor(tensor.magic) != &tensor) {
      at.report({Node::tensor(tensor.magic)}, "invariants.repeated_magic");
    }
  }
}

void op_cycle(Inspection& at) {
  const Graph::Ops cycle = find_op_cycle(at.graph);
  std::vector<std::string> stops;
  for (const Op* op : cycle) {
    stops.push_back(op->label());
  }
  if (!cycle.empty()) {
    at.report(nodes_of(cycle), "invariants.cycle_of_ops", {{"path", loop_text(stops)}});
  }
}

void operand_count(Inspection& at) {
  for (const Op& op : at.graph.ops()) {
    const OpKind kind = kind_of(op.opcode);
    if (kind == OpKind::other || op.opcode == "NOP") {
      continue;
    }
    const auto [least, is_exact] = inputs_of(op, kind);
    if (op.inputs.size() < least || (is_exact && op.inputs.size() > least)) {
      at.report({Node::op(op.magic)}, "invariants.input_count",
                {{"count", op.inputs.size()}, {"expected", least}});
    } else if (op.outputs.empty()) {
      at.report({Node::op(op.magic)}, "invariants.no_output");
    } else if (op.opcode.ends_with("_SINGLE") && op.outputs.size() == 1 && at.phase.stage >= Stage::tiled) {
      at.report({Node::op(op.magic)}, "invariants.no_scratch");
    }
  }
}

void has_producer(Inspection& at) {
  for (const Tensor& tensor : at.graph.tensors()) {
    // A leaf reads what other leaves wrote to DDR.
    const bool is_given = tensor.role == Tensor::Role::incast || (at.is_leaf() && !is_on_chip(tensor.memory));
    if (is_given || is_written(at.graph, tensor.magic)) {
      continue;
    }
    if (const auto& readers = at.graph.consumers(tensor.magic); !readers.empty()) {
      at.report({Node::tensor(tensor.magic), Node::op(readers.front()->magic)}, "invariants.never_written",
                {{"raw", tensor.raw}});
    } else if (tensor.role == Tensor::Role::outcast) {
      at.report({Node::tensor(tensor.magic)}, "invariants.output_never_written");
    }
  }
}

void lowered_atomics(Inspection& at) {
  for (const Op& op : at.graph.ops()) {
    if (op.opcode == "ATOMIC_RMW" || op.opcode == "REDUCE_ACC") {
      at.report({Node::op(op.magic)}, "invariants.left_over");
    }
  }
}

void lowered_moves(Inspection& at) {
  for (const Op& op : at.graph.ops()) {
    const OpKind kind = kind_of(op.opcode);
    const Tensor* source = at.input(op, 0);
    const Tensor* target = at.output(op);
    if ((kind == OpKind::view || kind == OpKind::assemble || op.opcode == "CONVERT") && source != nullptr &&
        target != nullptr && source->memory != target->memory) {
      at.report({Node::op(op.magic), Node::tensor(target->magic)}, "invariants.not_a_copy",
                {{"from", name_of(source->memory)}, {"to", name_of(target->memory)}});
    }
  }
}

void subgraph_ids(Inspection& at) {
  const int count = at.graph.function().subgraph_count;
  std::set<int> used;
  for (const Op& op : at.graph.ops()) {
    if (op.opcode == "CALL") {
      return;  // A function that only calls others is not partitioned.
    }
    used.insert(op.subgraph);
  }
  for (const Op& op : at.graph.ops()) {
    if (op.subgraph < 0) {
      at.report({Node::op(op.magic)}, "invariants.no_subgraph");
    } else if (at.is_json() && op.subgraph >= count) {
      at.report({Node::op(op.magic)}, "invariants.subgraph_out_of_range",
                {{"id", op.subgraph}, {"count", count}});
    }
  }
  int expected = 0;
  while (used.contains(expected)) {
    ++expected;
  }
  if (expected < count && !used.empty() && *used.begin() >= 0) {
    at.report({Node::op(at.graph.ops().back().magic)}, "invariants.empty_subgraph",
              {{"id", expected}, {"count", count}});
  }
}

void subgraph_cycle(Inspection& at) {
  const Graph::Ops cycle = find_subgraph_cycle(at.graph);
  std::vector<std::string> stops;
  for (std::size_t i = 0; i < cycle.size(); i += 2) {
    stops.push_back(std::to_string(cycle[i]->subgraph) + " (" + cycle[i]->label() + ")");
  }
  if (!cycle.empty()) {
    at.report(nodes_of(cycle), "invariants.cycle_of_subgraphs", {{"path", loop_text(stops)}});
  }
}

void subgraph_order(Inspection& at) {
  for (const Tensor& tensor : at.graph.tensors()) {
    const auto& writers = at.graph.producers(tensor.magic);
    const auto& readers = at.graph.consumers(tensor.magic);
    if (writers.empty() || readers.empty()) {
      continue;
    }
    const Op& writer = *std::ranges::max(writers, {}, &Op::subgraph);
    const Op& reader = *std::ranges::min(readers, {}, &Op::subgraph);
    if (reader.subgraph >= 0 && reader.subgraph < writer.subgraph) {
      at.report(nodes_of({&reader, &writer}), "invariants.reads_later_subgraph",
                {{"to", reader.subgraph}, {"from", writer.subgraph}});
    }
  }
}

void one_core(Inspection& at) {
  struct Users {
    const Op* cube = nullptr;
    const Op* vector = nullptr;
  };
  std::map<int, Users> subgraphs;
  for (const Op& op : at.graph.ops()) {
    if (const auto is_cube = runs_on_cube(op); op.subgraph >= 0 && is_cube) {
      Users& users = subgraphs[op.subgraph];
      const Op*& first = *is_cube ? users.cube : users.vector;
      first = first == nullptr ? &op : first;
    }
  }
  for (const auto& [id, users] : subgraphs) {
    if (users.cube != nullptr && users.vector != nullptr && !at.phase.has_mixed_cores) {
      at.report(nodes_of({users.vector, users.cube}), "invariants.both_cores", {{"id", id}});
    }
  }
}

void subgraph_boundary(Inspection& at) {
  for (const Tensor& tensor : at.graph.tensors()) {
    const auto& writers = at.graph.producers(tensor.magic);
    if (!is_on_chip(tensor.memory) || writers.empty() || writers.front()->subgraph < 0) {
      continue;
    }
    const Op& writer = *writers.front();
    const auto& readers = at.graph.consumers(tensor.magic);
    const auto stranger = std::ranges::find_if(readers, [&](const Op* reader) {
      return reader->subgraph >= 0 && reader->subgraph != writer.subgraph;
    });
    if (stranger != readers.end()) {
      at.report(
          {Node::tensor(tensor.magic), Node::op((*stranger)->magic), Node::op(writer.magic)},
          "invariants.crosses_subgraphs",
          {{"memory", name_of(tensor.memory)}, {"from", writer.subgraph}, {"to", (*stranger)->subgraph}});
    }
  }
}

}  // namespace ptodiag::graph::checks
