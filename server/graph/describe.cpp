#include "graph/describe.hpp"

#include "support/strings.hpp"

#include <utility>

namespace ptodiag::graph {
namespace {

std::string describe_operands(const Graph& graph, const std::vector<int>& magics) {
  constexpr std::size_t k_max_listed = 6;
  std::vector<std::string> parts;
  for (const int magic : magics) {
    if (parts.size() == k_max_listed) {
      parts.emplace_back("...");
      break;
    }
    parts.push_back(describe(graph, Node::tensor(magic)));
  }
  return join(parts, ", ");
}

class FieldList {
public:
  void add(std::string name, std::string value, bool is_set = true) {
    if (is_set) {
      m_fields.push_back({std::move(name), std::move(value)});
    }
  }
  template <typename Item>
  void add_list(std::string name, const std::vector<Item>& values) {
    add(std::move(name), list_text(values), !values.empty());
  }
  void add_memory(std::string name, Memory memory) {
    add(std::move(name), std::string(name_of(memory)), memory != Memory::unknown);
  }
  Fields take() { return std::move(m_fields); }

private:
  Fields m_fields;
};

}  // namespace

std::string label_of(const Graph& graph, Node node) {
  if (!node.is_op()) {
    return "%" + std::to_string(node.magic);
  }
  const Op* op = graph.op(node.magic);
  return op != nullptr ? op->label() : "!" + std::to_string(node.magic);
}

std::string describe(const Tensor& tensor) {
  std::string text = "%" + std::to_string(tensor.magic) + " " + shape_text(tensor.shape) + " ";
  text += name_of(tensor.dtype);
  if (tensor.memory != Memory::unknown) {
    text += " " + std::string(name_of(tensor.memory));
  }
  return text;
}

std::string describe(const Graph& graph, const Op& op) {
  const std::string text = op.label() + " (" + describe_operands(graph, op.inputs) + ")";
  return op.outputs.empty() ? text : text + " -> " + describe_operands(graph, op.outputs);
}

std::string describe(const Graph& graph, Node node) {
  if (!graph.has(node)) {
    return label_of(graph, node);
  }
  return node.is_op() ? describe(graph, *graph.op(node.magic)) : describe(*graph.tensor(node.magic));
}

Fields fields_of(const Op& op) {
  FieldList list;
  list.add("opcode", op.opcode);
  list.add_list("inputs", op.inputs);
  list.add_list("outputs", op.outputs);
  list.add("subgraph", std::to_string(op.subgraph), op.subgraph != -1);
  list.add("scope", std::to_string(op.scope), op.scope != -1);
  list.add_list("vec_tile", op.vec_tile);
  list.add_list("cube_tile", op.cube_tile);
  if (op.transfer) {
    list.add_memory("transfer.memory", op.transfer->memory);
    list.add_list("transfer.offset", op.transfer->offset);
    list.add_list("transfer.dynamic_offset", op.transfer->dynamic_offset);
    list.add_list("transfer.shape", op.transfer->shape);
    list.add_list("transfer.raw_shape", op.transfer->raw_shape);
    list.add_list("transfer.valid_shape", op.transfer->valid_shape);
  }
  for (const Attribute& attribute : op.attributes) {
    list.add("#" + attribute.name, attribute.value);
  }
  return list.take();
}

Fields fields_of(const Tensor& tensor) {
  FieldList list;
  list.add("role", tensor.role == Tensor::Role::incast ? "incast" : "outcast",
           tensor.role != Tensor::Role::local);
  list.add_list("shape", tensor.shape);
  list.add_list("offset", tensor.offset);
  list.add_list("valid_shape", tensor.valid_shape);
  list.add_list("dynamic_offset", tensor.dynamic_offset);
  list.add("dtype", std::string(name_of(tensor.dtype)));
  list.add("format", "NZ", tensor.is_nz);
  list.add_memory("memory", tensor.memory);
  list.add("memory.to_be", std::string(name_of(tensor.memory_to_be)), tensor.memory_to_be != tensor.memory);
  list.add("raw", std::to_string(tensor.raw));
  list.add_list("raw_shape", tensor.raw_shape);
  list.add("symbol", tensor.symbol, !tensor.symbol.empty());
  list.add("mem_id", std::to_string(tensor.mem_id), tensor.mem_id != -1);
  list.add("mem_range", list_text(Shape{tensor.mem_range.start, tensor.mem_range.end}),
           tensor.mem_range != AddressRange());
  list.add("need_alloc", "1", tensor.need_alloc);
  return list.take();
}

}  // namespace ptodiag::graph
