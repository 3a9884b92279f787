#include "graph/catalog.hpp"
#include "graph/checks.hpp"
#include "graph/describe.hpp"
#include "graph/scalars.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::graph::checks {
namespace {

/// Whether `shape` at `offset` lies within `whole`, on every axis whose sizes are static.
bool fits(const Shape& shape, const Shape& offset, const Shape& whole) {
  if (shape.size() != whole.size() || offset.size() != whole.size()) {
    return false;
  }
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 0 || shape[axis] < -1) {
      return false;
    }
    if (shape[axis] > 0 && whole[axis] >= 0 &&
        (offset[axis] < 0 || offset[axis] > whole[axis] - shape[axis])) {
      return false;
    }
  }
  return true;
}

bool broadcasts_to(const Shape& shape, const Shape& target) {
  return std::ranges::equal(shape, target, [](std::int64_t size, std::int64_t wanted) {
    return size == wanted || size == 1 || size < 0 || wanted < 0;
  });
}

/// Of tiles, which are two-dimensional and already transposed.
bool multiplies_to(const Shape& left, const Shape& right, const Shape& product) {
  if (left.size() != 2 || right.size() != 2 || product.size() != 2) {
    return true;
  }
  return left[1] == right[0] && left[0] == product[0] && right[1] == product[1];
}

bool shapes_agree(const Inspection& at, const Op& op, const Tensor& first, const Tensor& result) {
  const Tensor* second = at.input(op, 1);
  switch (kind_of(op.opcode)) {
    case OpKind::unary:
      return broadcasts_to(first.shape, result.shape);
    case OpKind::binary:
      return broadcasts_to(first.shape, result.shape) &&
             (second == nullptr || broadcasts_to(second->shape, result.shape));
    case OpKind::matmul:
      return at.phase.stage == Stage::start || second == nullptr ||
             multiplies_to(first.shape, second->shape, result.shape);
    default: {
      const std::int64_t given = element_count(first.shape);
      const std::int64_t made = element_count(result.shape);
      return (op.opcode != "RESHAPE" && op.opcode != "CAST") || given == made || given == 0 || made == 0;
    }
  }
}

std::size_t item_count(std::string_view list) {
  return list == "[]" ? 0 : static_cast<std::size_t>(std::ranges::count(list, ',')) + 1;
}

bool is_plausible(const Inspection& at, const Op& op, const Attribute& attribute) {
  const auto& [name, value] = attribute;
  const auto is_below = [&](std::size_t limit) {
    return parse_integer<std::size_t>(attribute.value).value_or(limit) < limit;
  };
  if (name == "last_use") {
    return item_count(value) == op.inputs.size() + op.outputs.size();
  }
  if (name == "op_attr_input_combine_axis" || name == "op_attr_output_combine_axis") {
    return item_count(value) == (contains(name, "input") ? op.inputs : op.outputs).size();
  }
  if (name == "INPLACE_IDX") {
    return is_below(op.inputs.size());
  }
  const OpKind kind = kind_of(op.opcode);
  if (name == "op_attr_AXIS" && kind == OpKind::reshaping && at.input(op, 0) != nullptr) {
    return is_below(at.input(op, 0)->shape.size());
  }
  if (name == "IS_CUBE" && computes(kind) && !at.phase.has_mixed_cores) {
    return value == (kind == OpKind::matmul ? "1" : "0");
  }
  return true;
}

}  // namespace

void window(Inspection& at) {
  for (const Tensor& tensor : at.graph.tensors()) {
    // Passes relabel DDR tensors in place, and leave the real window to the copies that use them.
    const bool is_relabelled = at.phase.stage >= Stage::axes_combined && !is_on_chip(tensor.memory);
    if (!tensor.shape.empty() && !is_relabelled && !fits(tensor.shape, tensor.offset, tensor.raw_shape)) {
      at.report({Node::tensor(tensor.magic)}, "invariants.outside_raw",
                {{"shape", shape_text(tensor.shape)},
                 {"offset", list_text(tensor.offset)},
                 {"whole", shape_text(tensor.raw_shape)}});
    }
  }
}

void has_transfer(Inspection& at) {
  for (const Op& op : at.graph.ops()) {
    const OpKind kind = kind_of(op.opcode);
    const bool is_window = kind == OpKind::view || kind == OpKind::assemble;
    if (!is_window && op.opcode != "COPY_IN" && op.opcode != "COPY_OUT" &&
        !op.opcode.starts_with("L1_TO_L0")) {
      continue;
    }
    const Tensor* whole = kind == OpKind::view || op.opcode == "COPY_IN" ? at.input(op, 0) : at.output(op);
    if (!op.transfer) {
      if (op.attribute("attr") == nullptr) {
        at.report({Node::op(op.magic)}, "invariants.no_transfer");
      }
    } else if (op.transfer->offset.empty() ||
               ((is_window || op.opcode.starts_with("COPY_")) && whole != nullptr &&
                at.phase.stage < Stage::axes_combined && op.transfer->offset.size() != whole->shape.size())) {
      at.report({Node::op(op.magic)}, "invariants.offset_rank", {{"offset", list_text(op.transfer->offset)}});
    }
  }
}

void transfer_window(Inspection& at) {
  for (const Op& op : at.graph.ops()) {
    const OpKind kind = kind_of(op.opcode);
    if ((kind != OpKind::view && kind != OpKind::assemble) || !op.transfer) {
      continue;
    }
    const Tensor* part = kind == OpKind::view ? at.output(op) : at.input(op, 0);
    const Tensor* whole = kind == OpKind::view ? at.input(op, 0) : at.output(op);
    const auto offset = as_numbers(op.transfer->offset);
    // A window may overhang when its valid shape says how much of it counts, or lie anywhere when it moves.
    if (part == nullptr || whole == nullptr || !offset || !as_numbers(op.transfer->dynamic_offset) ||
        as_numbers(part->valid_shape) != part->shape || part->shape.size() != whole->shape.size()) {
      continue;
    }
    const bool may_transpose = op.transfer->memory != Memory::ub && is_on_chip(op.transfer->memory);
    if (!may_transpose && offset->size() == whole->shape.size() &&
        !fits(part->shape, *offset, whole->raw_shape)) {
      at.report({Node::op(op.magic), Node::tensor(whole->magic), Node::tensor(part->magic)},
                "invariants.outside_operand",
                {{"shape", shape_text(part->shape)},
                 {"offset", list_text(*offset)},
                 {"whole", shape_text(whole->raw_shape)}});
    }
  }
}

void valid_shape(Inspection& at) {
  for (const Op& op : at.graph.ops()) {
    const OpKind kind = kind_of(op.opcode);
    // Between these stages, passes may leave the valid shapes of what they insert to InferDynShape.
    const bool needs_own = at.phase.stage >= Stage::shapes_inferred
                               ? op.opcode == "COPY_IN"
                               : kind == OpKind::view && at.phase.stage <= Stage::tiled;
    const Tensor* result = at.output(op);
    if (kind == OpKind::other || result == nullptr) {
      continue;
    }
    if (needs_own && op.transfer && op.transfer->valid_shape.empty()) {
      at.report({Node::op(op.magic), Node::tensor(result->magic)}, "invariants.no_valid_shape");
    } else if (result->valid_shape.empty() && at.phase.stage >= Stage::shapes_inferred) {
      at.report({Node::tensor(result->magic), Node::op(op.magic)}, "invariants.no_valid_shape");
    } else if (!result->valid_shape.empty() && result->valid_shape.size() != result->shape.size()) {
      at.report({Node::tensor(result->magic), Node::op(op.magic)}, "invariants.valid_shape_misfit",
                {{"valid", list_text(result->valid_shape)}, {"shape", shape_text(result->shape)}});
    }
  }
}

void valid_shape_fits(Inspection& at) {
  for (const Tensor& tensor : at.graph.tensors()) {
    // An op's scratch output gets the valid shape of its input, and nothing reads it.
    if (tensor.role == Tensor::Role::local && at.graph.consumers(tensor.magic).empty()) {
      continue;
    }
    for (std::size_t axis = 0; axis < std::min(tensor.shape.size(), tensor.valid_shape.size()); ++axis) {
      const std::int64_t valid = parse_integer<std::int64_t>(tensor.valid_shape[axis]).value_or(0);
      if (tensor.shape[axis] > 0 && valid > tensor.shape[axis]) {
        at.report({Node::tensor(tensor.magic)}, "invariants.valid_shape_misfit",
                  {{"valid", list_text(tensor.valid_shape)}, {"shape", shape_text(tensor.shape)}});
        break;
      }
    }
  }
}

void view_valid_shape(Inspection& at) {
  for (const Op& op : at.graph.ops()) {
    const Tensor* result = op.opcode == "VIEW" && op.transfer ? at.output(op) : nullptr;
    if (result == nullptr || op.transfer->valid_shape == result->valid_shape ||
        op.transfer->valid_shape.size() != result->valid_shape.size()) {
      continue;
    }
    const auto takes_more = [&](const Scenario& scenario) {
      const auto taken = evaluate(op.transfer->valid_shape, scenario);
      const auto held = evaluate(result->valid_shape, scenario);
      return taken && held && !std::ranges::equal(*taken, *held, [](auto a, auto b) {
               return a <= std::max<std::int64_t>(b, 0);
             });
    };
    if (std::ranges::any_of(k_scenarios, takes_more)) {
      at.report({Node::op(op.magic), Node::tensor(result->magic)}, "invariants.valid_shapes_differ",
                {{"own", list_text(op.transfer->valid_shape)}, {"valid", list_text(result->valid_shape)}});
    }
  }
}

void operand_shapes(Inspection& at) {
  for (const Op& op : at.graph.ops()) {
    const Tensor* first = at.input(op, 0);
    const Tensor* result = at.output(op);
    if (first != nullptr && result != nullptr && !shapes_agree(at, op, *first, *result)) {
      at.report({Node::op(op.magic)}, "invariants.shapes_disagree", {{"op", describe(at.graph, op)}});
    }
  }
}

void attribute_values(Inspection& at) {
  for (const Op& op : at.graph.ops()) {
    for (const Attribute& attribute : op.attributes) {
      if (!is_plausible(at, op, attribute)) {
        at.report({Node::op(op.magic)}, "invariants.implausible_attribute",
                  {{"name", attribute.name},
                   {"value", shorten(attribute.value, 60)},
                   {"op", describe(at.graph, op)}});
      }
    }
  }
}

}  // namespace ptodiag::graph::checks
