#include "graph/buffers.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_set>
#include <utility>

namespace ptodiag::graph {

std::vector<Buffer> buffers_of(const Graph& graph) {
  std::vector<Buffer> buffers;
  std::map<std::pair<Memory, int>, std::size_t> positions;
  std::unordered_set<int> listed;
  const auto use = [&](const Tensor& tensor, std::size_t position) {
    const int id = tensor.mem_id >= 0 ? tensor.mem_id : tensor.raw;
    const auto [entry, is_new] = positions.try_emplace({tensor.memory, id}, buffers.size());
    if (is_new) {
      buffers.push_back({.memory = tensor.memory, .id = id, .first_use = position});
    }
    Buffer& buffer = buffers[entry->second];
    buffer.last_use = position;
    buffer.bytes = std::max(buffer.bytes, tensor.buffer_bytes());
    if (listed.insert(tensor.magic).second) {
      buffer.tensors.push_back(&tensor);
    }
  };
  for (std::size_t position = 0; position < graph.ops().size(); ++position) {
    const Op& op = graph.ops()[position];
    for (const Node operand : op.is_alloc() ? std::vector<Node>() : graph.neighbours(Node::op(op.magic))) {
      if (const Tensor* tensor = graph.tensor(operand.magic);
          tensor != nullptr && is_on_chip(tensor->memory)) {
        use(*tensor, position);
      }
    }
  }
  return buffers;
}

std::vector<Buffer> live_buffers(const Graph& graph, const Op& op) {
  const auto position = static_cast<std::size_t>(&op - graph.ops().data());
  const bool is_leaf = graph.function().level == Function::Level::leaf;
  std::vector<Buffer> buffers = buffers_of(graph);
  std::erase_if(buffers, [&](const Buffer& buffer) {
    return position < buffer.first_use || position > buffer.last_use ||
           (!is_leaf && graph.ops()[buffer.first_use].subgraph != op.subgraph);
  });
  std::ranges::sort(buffers, {},
                    [](const Buffer& each) { return std::tuple(each.memory, -each.bytes, each.id); });
  return buffers;
}

}  // namespace ptodiag::graph
