#include "graph/diff.hpp"

#include "graph/catalog.hpp"
#include "graph/describe.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace ptodiag::graph {
namespace {

using Visitor = std::function<void(Change&&)>;

/// No pass has these in knowledge/graph.yaml.
constexpr const char* k_never = "never";

/// Whether no axis grew beyond the next multiple of the coarsest alignment that PyPTO pads to: 64 elements
/// for the cube, and 256 bytes of a vector.
bool is_padding(const Shape& before, const Shape& after, Dtype dtype) {
  const std::int64_t last_unit = std::max(64, 2048 / std::max(bits_of(dtype), 1));
  for (std::size_t axis = 0; axis < before.size() && before.size() == after.size(); ++axis) {
    const std::int64_t unit = axis + 1 == before.size() ? last_unit : 64;
    if (before[axis] != after[axis] && (before[axis] < 1 || after[axis] < before[axis] ||
                                        (after[axis] - 1) / unit > (before[axis] - 1) / unit)) {
      return false;
    }
  }
  return before.size() == after.size();
}

/// Passes split, pad and replace a tile's raw tensor, but none makes it larger or dynamic in place.
bool is_inflated(const Tensor& before, const Tensor& after) {
  const bool is_tile = is_on_chip(after.memory) || (after.memory == Memory::unknown && after.symbol.empty());
  return is_tile && before.raw == after.raw && before.raw_shape.size() == after.raw_shape.size() &&
         before.buffer_bytes() > 0 &&
         (after.buffer_bytes() == 0 || after.buffer_bytes() > before.buffer_bytes());
}

std::string kind_of_edit(const Change& change, const Tensor& before, const Tensor& after) {
  const bool is_raw = change.field == "raw_shape";
  if ((is_raw || change.field == "shape") &&
      is_padding(is_raw ? before.raw_shape : before.shape, is_raw ? after.raw_shape : after.shape,
                 after.dtype)) {
    return "padding " + change.field;
  }
  if (is_raw && is_inflated(before, after)) {
    return k_never;
  }
  if (change.field == "dtype" && before.memory != Memory::l0c && before.raw == after.raw) {
    return k_never;  // Only an accumulator is retyped in place.
  }
  return change.field == "valid_shape" && change.after.empty()
             ? "-valid_shape"
             : change.field.substr(0, change.field.find('.'));
}

/// As in "transfer.offset: [0,64] -> [0,0]".
bool moves_by_number(const Change& change) {
  const auto is_numbers = [](const std::string& list) {
    return list.size() > 2 && list.find_first_not_of("[0123456789,]") == std::string::npos;
  };
  return change.field.ends_with("offset") && is_numbers(change.before) && is_numbers(change.after);
}

std::string kind_of_edit(const Change& change, const Op& before, const Op& after) {
  if (change.field == "#SCALAR" && !change.before.empty() && !change.after.empty()) {
    return k_never;
  }
  if (change.field.starts_with('#')) {
    return change.after.empty() ? "-" + change.field.substr(1) : (change.before.empty() ? "" : "attributes");
  }
  if (change.field == "inputs" || change.field == "outputs") {
    const auto operands = change.field == "inputs" ? &Op::inputs : &Op::outputs;
    if ((before.*operands).size() != (after.*operands).size()) {
      return "arity";
    }
    return std::ranges::is_permutation(before.*operands, after.*operands) ? k_never : change.field;
  }
  if (change.field == "opcode" && computes(kind_of(before.opcode))) {
    return k_never;
  }
  if (change.field.starts_with("transfer.") && change.after.empty() && before.opcode == after.opcode) {
    return "-" + change.field;
  }
  if (change.field.starts_with("transfer.") && !moves_by_number(change)) {
    return "transfer symbols";
  }
  if (change.field == "scope" || change.field.ends_with("_tile")) {
    return "";
  }
  return change.field.substr(0, change.field.find('.'));
}

Node node_of(const Op& op) {
  return Node::op(op.magic);
}

Node node_of(const Tensor& tensor) {
  return Node::tensor(tensor.magic);
}

/// Either may be null.
template <typename Item>
void compare(const Item* before, const Item* after, const Graph& home, const Visitor& visit) {
  if (before == after || (before != nullptr && after != nullptr && *before == *after)) {
    return;
  }
  const Node node = node_of(after != nullptr ? *after : *before);
  const std::string label = label_of(home, node);
  if (before == nullptr || after == nullptr) {
    visit({after != nullptr ? Change::Kind::added : Change::Kind::removed, node, label});
    return;
  }
  const auto report = [&](const std::string& field, std::string old_value, std::string new_value) {
    Change change{Change::Kind::changed, node, label, field, std::move(old_value), std::move(new_value)};
    change.kind_of_edit = kind_of_edit(change, *before, *after);
    visit(std::move(change));
  };
  Fields added = fields_of(*after);
  for (Attribute& field : fields_of(*before)) {
    const auto kept = std::ranges::find(added, field.name, &Attribute::name);
    if (kept == added.end()) {
      report(field.name, std::move(field.value), "");
      continue;
    }
    if (kept->value != field.value) {
      report(field.name, std::move(field.value), std::move(kept->value));
    }
    added.erase(kept);
  }
  for (Attribute& field : added) {
    report(field.name, "", std::move(field.value));
  }
}

/// The vector ops that a pass removed, by opcode and line, each with the attributes common to all of them.
class Predecessors {
public:
  void add(const Op& op) {
    if (op.place.empty() || !is_vector(kind_of(op.opcode))) {
      return;
    }
    auto& common = m_attributes.try_emplace(key_of(op), op.attributes).first->second;
    std::erase_if(common, [&](const Attribute& each) { return op.attribute(each.name) == nullptr; });
  }

  void report_losses(const Op& successor, const Visitor& visit) const {
    const auto found = m_attributes.find(key_of(successor));
    if (found == m_attributes.end()) {
      return;
    }
    for (const auto& [name, value] : found->second) {
      if (successor.attribute(name) == nullptr) {
        visit({Change::Kind::changed, node_of(successor), successor.label(), "#" + name, value, "",
               "-" + name});
      }
    }
  }

private:
  using Key = std::tuple<int, std::string_view, std::string_view>;
  static Key key_of(const Op& op) { return {op.place.line, op.opcode, op.place.file}; }

  std::map<Key, std::vector<Attribute>> m_attributes;
};

/// A leaf that was just cut out of the main graph has lost nothing by holding only its own part.
bool is_same_cut(const Graph& before, const Graph& after) {
  return (before.function().level == Function::Level::leaf) ==
         (after.function().level == Function::Level::leaf);
}

std::string magics_of(const Graph::Ops& ops) {
  std::vector<int> magics;
  for (const Op* op : ops) {
    if (!op->is_alloc()) {
      magics.push_back(op->magic);
    }
  }
  std::ranges::sort(magics);
  return magics.empty() ? "" : list_text(magics);
}

}  // namespace

std::string Change::str() const {
  if (kind != Kind::changed) {
    return (kind == Kind::added ? "+ " : "- ") + label;
  }
  const auto shown = [](const std::string& value) { return value.empty() ? "(none)" : shorten(value, 100); };
  return label + " " + field + ": " + shown(before) + " -> " + shown(after);
}

bool Change::is_unexpected_of(std::string_view pass) const {
  const auto is_granted = [&](std::string_view word) { return may_change(pass, word); };
  return !kind_of_edit.empty() && std::ranges::none_of(split(kind_of_edit, ' '), is_granted);
}

bool is_wasted(const Graph& graph, int tensor) {
  const auto is_computing = [](const Op* op) { return computes(kind_of(op->opcode)); };
  return graph.consumers(tensor).empty() && std::ranges::any_of(graph.producers(tensor), is_computing) &&
         graph.tensor(tensor) != nullptr && graph.tensor(tensor)->role == Tensor::Role::local;
}

void diff(const Graph& before, const Graph& after, const Visitor& visit) {
  const bool is_whole = is_same_cut(before, after);
  Predecessors predecessors;
  for (std::size_t i = 0; is_whole && i < before.ops().size(); ++i) {
    if (const Op& op = before.ops()[i]; after.op(op.magic) == nullptr) {
      predecessors.add(op);
      compare<Op>(&op, nullptr, before, visit);
    }
  }
  for (const Op& op : after.ops()) {
    const Op* old = before.op(op.magic);
    compare(old, &op, after, visit);
    if (old == nullptr) {
      predecessors.report_losses(op, visit);
    }
  }
  for (std::size_t i = 0; is_whole && i < before.tensors().size(); ++i) {
    if (const Tensor& tensor = before.tensors()[i]; after.tensor(tensor.magic) == nullptr) {
      compare<Tensor>(&tensor, nullptr, before, visit);
    }
  }
  for (const Tensor& tensor : after.tensors()) {
    compare(before.tensor(tensor.magic), &tensor, after, visit);
    if (is_wasted(after, tensor.magic) && !before.consumers(tensor.magic).empty()) {
      const Node node = node_of(tensor);
      visit({Change::Kind::changed, node, label_of(after, node), k_consumers,
             magics_of(before.consumers(tensor.magic)), "", "-consumers"});
    }
  }
}

std::vector<Change> diff_node(const Graph& before, const Graph& after, Node node) {
  std::vector<Change> changes;
  const Visitor collect = [&](Change&& change) { changes.push_back(std::move(change)); };
  const Graph& home = after.has(node) ? after : before;
  if (node.is_op()) {
    compare(before.op(node.magic), after.op(node.magic), home, collect);
  } else {
    compare(before.tensor(node.magic), after.tensor(node.magic), home, collect);
    Change writers{Change::Kind::changed,
                   node,
                   label_of(home, node),
                   "producers",
                   magics_of(before.producers(node.magic)),
                   magics_of(after.producers(node.magic))};
    if (before.has(node) && after.has(node) && is_same_cut(before, after) &&
        writers.before != writers.after) {
      changes.push_back(std::move(writers));
    }
  }
  return changes;
}

}  // namespace ptodiag::graph
