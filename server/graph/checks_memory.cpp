#include "graph/buffers.hpp"
#include "graph/catalog.hpp"
#include "graph/checks.hpp"
#include "graph/describe.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

namespace ptodiag::graph::checks {
namespace {

/// Copies out of the accumulator, and into the bias and quantisation tables, convert as they go.
bool converts(const Tensor& tensor) {
  return tensor.memory == Memory::unknown || (tensor.memory >= Memory::l0c && tensor.memory <= Memory::bt);
}

bool dtypes_agree(const Inspection& at, const Op& op, const Tensor& first, const Tensor& result) {
  const Tensor* second = at.input(op, 1);
  switch (kind_of(op.opcode)) {
    case OpKind::unary:
    case OpKind::binary:
      return first.dtype == result.dtype && (second == nullptr || second->dtype == result.dtype);
    case OpKind::matmul:
      // The narrow float formats may be mixed.
      return second == nullptr || first.dtype == second->dtype ||
             (bits_of(first.dtype) <= 8 && bits_of(second->dtype) <= 8);
    case OpKind::view:
    case OpKind::assemble:
    case OpKind::copy:
      return first.dtype == result.dtype || converts(first) || converts(result);
    default:
      return op.opcode != "BRCB" || first.dtype == result.dtype;
  }
}

/// Where the first input, the second input and the first output must be; `unknown` for anywhere.
std::array<Memory, 3> required_memories(const Inspection& at, const Op& op) {
  using enum Memory;
  const OpKind kind = kind_of(op.opcode);
  if (is_vector(kind)) {
    return {ub, ub, ub};
  }
  if (kind == OpKind::matmul) {
    return {l0a, l0b, l0c};
  }
  if (kind == OpKind::copy && op.opcode.starts_with("L1_TO_L0")) {
    return {l1, unknown, op.opcode.starts_with("L1_TO_L0A") ? l0a : l0b};
  }
  const Tensor* source = at.input(op, 0);
  const Tensor* target = at.output(op);
  if ((kind == OpKind::view || op.opcode == "CONVERT") && source != nullptr && target != nullptr &&
      source->memory != target->memory && (target->memory == l0a || target->memory == l0b)) {
    return {l1, unknown, unknown};
  }
  return {op.opcode == "COPY_IN" ? ddr : unknown, unknown, op.opcode == "COPY_OUT" ? ddr : unknown};
}

std::vector<Buffer> leaf_buffers(const Inspection& at) {
  return at.is_leaf() && at.is_json() ? buffers_of(at.graph) : std::vector<Buffer>();
}

/// The tensor that first uses a buffer, and the op that does.
std::vector<Node> nodes_of(const Inspection& at, const Buffer& buffer) {
  return {Node::tensor(buffer.tensors.front()->magic), Node::op(at.graph.ops()[buffer.first_use].magic)};
}

TextArgs args_of(const Buffer& buffer) {
  const AddressRange& range = buffer.tensors.front()->mem_range;
  return {{"memory", name_of(buffer.memory)},
          {"id", buffer.id},
          {"bytes", buffer.bytes},
          {"start", range.start},
          {"end", range.end}};
}

}  // namespace

void operand_dtypes(Inspection& at) {
  for (const Op& op : at.graph.ops()) {
    const Tensor* first = at.input(op, 0);
    const Tensor* result = at.output(op);
    if (first != nullptr && result != nullptr && !dtypes_agree(at, op, *first, *result)) {
      at.report({Node::op(op.magic)}, "invariants.dtypes_disagree", {{"op", describe(at.graph, op)}});
    }
  }
}

void has_memory(Inspection& at) {
  for (const Tensor& tensor : at.graph.tensors()) {
    const auto is_call = [](const Op* op) { return op->opcode == "CALL"; };
    if (std::ranges::all_of(at.graph.producers(tensor.magic), is_call) &&
        std::ranges::all_of(at.graph.consumers(tensor.magic), is_call)) {
      continue;
    }
    if (tensor.memory == Memory::unknown) {
      at.report({Node::tensor(tensor.magic)}, "invariants.no_memory");
    } else if (tensor.memory != tensor.memory_to_be) {
      at.report({Node::tensor(tensor.magic)}, "invariants.two_memories",
                {{"from", name_of(tensor.memory)}, {"to", name_of(tensor.memory_to_be)}});
    }
  }
}

void operand_memory(Inspection& at) {
  for (const Op& op : at.graph.ops()) {
    const std::array operands{at.input(op, 0), at.input(op, 1), at.output(op)};
    const std::array required = required_memories(at, op);
    for (std::size_t i = 0; i < operands.size(); ++i) {
      const Tensor* operand = operands.at(i);
      if (operand != nullptr && required.at(i) != Memory::unknown && operand->memory != Memory::unknown &&
          operand->memory != required.at(i)) {
        at.report({Node::op(op.magic), Node::tensor(operand->magic)}, "invariants.wrong_memory",
                  {{"memory", name_of(operand->memory)}, {"expected", name_of(required.at(i))}});
      }
    }
  }
}

void memory_path(Inspection& at) {
  for (const Op& op : at.graph.ops()) {
    const OpKind kind = kind_of(op.opcode);
    const Tensor* source = at.input(op, 0);
    const Tensor* target = at.output(op);
    if ((kind != OpKind::view && kind != OpKind::assemble && kind != OpKind::copy) || source == nullptr ||
        target == nullptr) {
      continue;
    }
    // Only the cube unit fills L0C, and only it reads L0A and L0B.
    const bool has_no_path =
        target->memory == Memory::l0c || source->memory == Memory::l0a || source->memory == Memory::l0b;
    if (has_no_path && source->memory != target->memory && source->memory != Memory::unknown &&
        target->memory != Memory::unknown) {
      at.report({Node::op(op.magic), Node::tensor(target->magic), Node::tensor(source->magic)},
                "invariants.no_path", {{"from", name_of(source->memory)}, {"to", name_of(target->memory)}});
    }
  }
}

void memory_ids(Inspection& at) {
  std::unordered_map<int, const Tensor*> owners;
  for (const Tensor& tensor : at.graph.tensors()) {
    if (!at.is_json() || !is_on_chip(tensor.memory)) {
      continue;
    }
    const Tensor& owner = *owners.try_emplace(tensor.mem_id, &tensor).first->second;
    if (tensor.mem_id < 0) {
      at.report({Node::tensor(tensor.magic)}, "invariants.no_memory_id");
    } else if (owner.memory != tensor.memory) {
      at.report({Node::tensor(tensor.magic), Node::tensor(owner.magic)}, "invariants.id_in_two_memories",
                {{"id", tensor.mem_id}, {"from", name_of(tensor.memory)}, {"to", name_of(owner.memory)}});
    }
  }
}

void buffer_reuse(Inspection& at) {
  for (const Op& op : at.graph.ops()) {
    const Tensor* result = is_vector(kind_of(op.opcode)) ? at.output(op) : nullptr;
    for (std::size_t i = 0; result != nullptr && result->mem_id >= 0 && i < op.inputs.size(); ++i) {
      const Tensor* input = at.input(op, i);
      if (input == nullptr || input->mem_id != result->mem_id || input->raw == result->raw) {
        continue;
      }
      const std::vector nodes{Node::op(op.magic), Node::tensor(input->magic), Node::tensor(result->magic)};
      // A view or a reshape may show only a part of the buffer.
      const auto is_relabelling = [](const Op* writer) {
        return kind_of(writer->opcode) == OpKind::view || kind_of(writer->opcode) == OpKind::move;
      };
      if (const Op* last_reader = at.graph.consumers(input->magic).back(); last_reader != &op) {
        at.report(nodes, "invariants.overwrites_live", {{"reader", last_reader->label()}});
      } else if (result->buffer_bytes() > input->buffer_bytes() &&
                 std::ranges::none_of(at.graph.producers(input->magic), is_relabelling)) {
        at.report(nodes, "invariants.reuses_smaller",
                  {{"needed", result->buffer_bytes()}, {"bytes", input->buffer_bytes()}});
      }
    }
  }
}

void alloc_ops(Inspection& at) {
  for (const Op& op : at.graph.ops()) {
    if (!op.is_alloc()) {
      continue;
    }
    const Tensor* buffer = at.output(op);
    if (buffer == nullptr || op.outputs.size() + op.inputs.size() != 1 || !is_on_chip(buffer->memory) ||
        (buffer->memory <= Memory::l0c && op.opcode != std::string(name_of(buffer->memory)) + "_ALLOC")) {
      at.report({Node::op(op.magic)}, "invariants.wrong_alloc", {{"op", describe(at.graph, op)}});
    } else if (const Op* first = at.graph.producers(buffer->magic).front(); !first->is_alloc()) {
      at.report({Node::op(first->magic), Node::op(op.magic), Node::tensor(buffer->magic)},
                "invariants.allocated_late");
    }
  }
}

void one_alloc(Inspection& at) {
  for (const Buffer& buffer : leaf_buffers(at)) {
    std::ptrdiff_t count = 0;
    for (const Tensor* tensor : buffer.tensors) {
      count += std::ranges::count_if(at.graph.producers(tensor->magic), &Op::is_alloc);
    }
    if (count != 1) {
      TextArgs args = args_of(buffer);
      args.emplace("count", count);
      at.report(nodes_of(at, buffer), "invariants.alloc_count", args);
    }
  }
}

void no_alloc(Inspection& at) {
  for (const Op& op : at.graph.ops()) {
    if (op.is_alloc()) {
      at.report({Node::op(op.magic)}, "invariants.left_over");
    }
  }
}

void schedule_order(Inspection& at) {
  for (const Tensor& tensor : at.graph.tensors()) {
    // Both lists are in dump order, so their first ops are the earliest.
    const auto& writers = at.graph.producers(tensor.magic);
    const auto& readers = at.graph.consumers(tensor.magic);
    if (at.is_leaf() && !writers.empty() && !readers.empty() && readers.front() < writers.front()) {
      at.report({Node::op(readers.front()->magic), Node::op(writers.front()->magic)},
                "invariants.runs_too_early");
    }
  }
}

void addresses(Inspection& at) {
  std::vector<const Buffer*> live;
  const std::vector<Buffer> buffers = leaf_buffers(at);
  for (const Buffer& buffer : buffers) {
    const AddressRange& range = buffer.tensors.front()->mem_range;
    if (range.start < 0 || range.empty() ||
        range.end - range.start < buffer.tensors.front()->buffer_bytes()) {
      at.report(nodes_of(at, buffer), "invariants.range_too_small", args_of(buffer));
      continue;
    }
    for (const Tensor* tensor : buffer.tensors) {
      if (tensor->mem_range.empty()) {
        at.report({Node::tensor(tensor->magic)}, "invariants.no_address", args_of(buffer));
      }
    }
    // An op may write where its last input was. With mixed cores, one leaf spans several cores' memories.
    std::erase_if(live, [&](const Buffer* other) { return other->last_use <= buffer.first_use; });
    const auto clash = std::ranges::find_if(live, [&](const Buffer* other) {
      const AddressRange& taken = other->tensors.front()->mem_range;
      return other->memory == buffer.memory && taken.start < range.end && range.start < taken.end;
    });
    if (clash != live.end() && !at.phase.has_mixed_cores) {
      at.report({nodes_of(at, buffer).front(), nodes_of(at, **clash).front()}, "invariants.overlap",
                args_of(buffer));
    }
    live.push_back(&buffer);
  }
}

void sync_pairs(Inspection& at) {
  std::map<std::string_view, std::vector<const Op*>> unanswered;
  for (const Op& op : at.graph.ops()) {
    const std::string* event = op.attribute("sync");
    if (event == nullptr || (op.opcode != "SYNC_SRC" && op.opcode != "SYNC_DST")) {
      continue;
    }
    auto& signals = unanswered[*event];
    if (op.opcode == "SYNC_SRC") {
      signals.push_back(&op);
    } else if (signals.empty()) {
      at.report({Node::op(op.magic)}, "invariants.unpaired_sync", {{"event", *event}});
    } else {
      signals.pop_back();
    }
  }
  for (const auto& [event, signals] : unanswered) {
    for (const Op* signal : signals) {
      at.report({Node::op(signal->magic)}, "invariants.unpaired_sync", {{"event", event}});
    }
  }
}

void need_alloc(Inspection& at) {
  for (const Buffer& buffer : leaf_buffers(at)) {
    if (std::ranges::none_of(buffer.tensors, &Tensor::need_alloc)) {
      at.report(nodes_of(at, buffer), "invariants.never_declared", args_of(buffer));
    }
  }
}

}  // namespace ptodiag::graph::checks
