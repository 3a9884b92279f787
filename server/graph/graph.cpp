#include "graph/graph.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_set>
#include <utility>

namespace ptodiag::graph {
namespace {

/// PyPTO stamps the ops that it inserts with a line of its own C++.
bool is_users(const Place& place) {
  return !place.empty() && !place.file.ends_with(".cpp") && !place.file.ends_with(".h");
}

/// Breadth first, downstream or upstream only.
Place nearest_user_line(const Graph& graph, const Op& start, bool is_downstream) {
  std::vector<const Op*> queue{&start};
  std::unordered_set<int> crossed;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Op& op = *queue[next];
    if (is_users(op.place)) {
      return op.place;
    }
    for (const int tensor : is_downstream ? op.outputs : op.inputs) {
      if (crossed.insert(tensor).second) {
        const auto& beyond = is_downstream ? graph.consumers(tensor) : graph.producers(tensor);
        queue.insert(queue.end(), beyond.begin(), beyond.end());
      }
    }
  }
  return {};
}

}  // namespace

const std::string* Op::attribute(std::string_view name) const {
  const auto found = std::ranges::find(attributes, name, &Attribute::name);
  return found == attributes.end() ? nullptr : &found->value;
}

Graph::Graph(Function function) : m_function(std::move(function)) {
  m_ops.reserve(ops().size());
  m_ends.reserve(tensors().size());
  for (const Tensor& each : tensors()) {
    m_ends[each.magic].tensor = &each;
  }
  for (const Op& each : ops()) {
    m_ops.emplace(each.magic, &each);
    for (const int input : each.inputs) {
      m_ends[input].consumers.push_back(&each);
    }
    for (const int output : each.outputs) {
      m_ends[output].producers.push_back(&each);
    }
  }
}

const Op* Graph::op(int magic) const {
  const auto found = m_ops.find(magic);
  return found == m_ops.end() ? nullptr : found->second;
}

const Tensor* Graph::tensor(int magic) const {
  return ends_of(magic).tensor;
}

std::vector<Node> Graph::neighbours(Node node) const {
  std::vector<Node> found;
  if (!node.is_op()) {
    for (const Ops* side : {&producers(node.magic), &consumers(node.magic)}) {
      std::ranges::transform(*side, std::back_inserter(found),
                             [](const Op* each) { return Node::op(each->magic); });
    }
  } else if (const Op* centre = op(node.magic)) {
    std::ranges::transform(centre->inputs, std::back_inserter(found), Node::tensor);
    std::ranges::transform(centre->outputs, std::back_inserter(found), Node::tensor);
  }
  return found;
}

const Graph::Ends& Graph::ends_of(int tensor) const {
  static const Ends k_none;
  const auto found = m_ends.find(tensor);
  return found == m_ends.end() ? k_none : found->second;
}

Place Graph::user_line(const Op& op) const {
  if (is_users(op.place)) {
    return op.place;
  }
  // An ALLOC serves the op that fills its buffer, and a store serves the op whose result it stores.
  if (op.is_alloc() && !op.outputs.empty()) {
    for (const Op* writer : producers(op.outputs.front())) {
      if (!writer->is_alloc()) {
        return user_line(*writer);
      }
    }
  }
  const bool is_store = op.opcode == "ASSEMBLE" || op.opcode.ends_with("COPY_OUT");
  const Place first = nearest_user_line(*this, op, !is_store);
  return first.empty() ? nearest_user_line(*this, op, is_store) : first;
}

}  // namespace ptodiag::graph
