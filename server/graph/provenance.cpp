#include "graph/provenance.hpp"

#include "graph/catalog.hpp"
#include "support/strings.hpp"

#include <map>

namespace ptodiag::graph {
namespace {

/// Elements to look at, in one graph and scenario. A matmul of matmuls can need more, and is then not judged.
constexpr std::size_t k_max_visits = 1'500'000;
constexpr std::size_t k_max_samples = 96;
constexpr int k_max_chain = 1500;

std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits + 0x9E3779B97F4A7C15U) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 31U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 29U);
}

/// Seeds and values are often small, and pairs of them must not collide.
std::uint64_t mixed(std::uint64_t seed, std::uint64_t value) {
  return scrambled(scrambled(seed) ^ value);
}

std::uint64_t hash_of(std::string_view text) {
  return std::hash<std::string_view>()(text);
}

std::uint64_t hash_of(std::uint64_t seed, const Shape& index) {
  for (const std::int64_t at : index) {
    seed = mixed(seed, static_cast<std::uint64_t>(at));
  }
  return seed;
}

struct Element {
  /// An op's result is in the last state that an operand is in.
  enum class State { known, undefined, unknown };

  State state = State::undefined;
  std::uint64_t value = 0;
  /// Stands for the ops on its way of which we know only that they read their inputs.
  std::uint64_t opaque = 0;

  static Element of(std::uint64_t value) { return {State::known, value}; }
  static Element unknown() { return {State::unknown}; }
  Element with(const Element& other, std::uint64_t result) const {
    return {std::max(state, other.state), result, std::max(opaque, other.opaque)};
  }
};

/// What lies outside a valid shape adds nothing.
Element folded(Arithmetic by, const Element& total, const Element& next) {
  if (total.state == Element::State::undefined || next.state == Element::State::undefined) {
    return total.state == Element::State::undefined ? next : total;
  }
  return total.with(next, by == Arithmetic::sum       ? total.value + next.value
                          : by == Arithmetic::product ? total.value * next.value
                          : by == Arithmetic::maximum ? std::max(total.value, next.value)
                                                      : std::min(total.value, next.value));
}

/// A length of -1 is known only at run time, and has room for any index.
bool is_inside(const Shape& index, const Shape& lengths) {
  return lengths.size() != index.size() || std::ranges::equal(index, lengths, [](auto at, auto length) {
           return at >= 0 && (length < 0 || at < length);
         });
}

Shape shifted(Shape index, const Shape& by, int sign = 1) {
  for (std::size_t axis = 0; axis < std::min(index.size(), by.size()); ++axis) {
    index[axis] += sign * by[axis];
  }
  return index;
}

bool is_set(const Op& op, std::string_view flag) {
  const std::string* value = op.attribute(flag);
  return value != nullptr && *value != "0" && *value != "false";
}

/// Once tensors share their storage, a copy's offset counts from the tensor or from the storage, by the pass.
bool has_two_origins(const Op& op, const Tensor& tensor) {
  return kind_of(op.opcode) == OpKind::copy &&
         std::ranges::any_of(tensor.offset, [](auto at) { return at != 0; });
}

class Follower {
public:
  Follower(const Graph& graph, const Scenario& scenario) : m_graph(graph), m_scenario(scenario) {}

  Element at(int magic, const Shape& index) {
    const Tensor* tensor = m_graph.tensor(magic);
    if (tensor == nullptr || tensor->shape.size() != index.size() || ++m_visits > k_max_visits ||
        m_depth > k_max_chain) {
      return Element::unknown();
    }
    if (!is_inside(index, tensor->shape)) {
      return {};
    }
    if (tensor->role == Tensor::Role::incast) {
      return Element::of(hash_of(hash_of(tensor->symbol), shifted(index, tensor->offset)));
    }
    const auto [known, is_new] =
        m_elements.try_emplace(hash_of(static_cast<std::uint64_t>(magic), index), Element::unknown());
    Element& element = known->second;
    if (is_new) {
      ++m_depth;
      element = written(*tensor, index);
      --m_depth;
    }
    return element;
  }

  /// The first, middle and last element of what each op stores into an output, and the ends of its valid
  /// part.
  std::vector<Shape> samples(const Tensor& output) {
    std::vector<Shape> found;
    for (const Op* op : m_graph.producers(output.magic)) {
      const Tensor* part = stores(*op) && !op->inputs.empty() ? m_graph.tensor(op->inputs[0]) : &output;
      if (part == nullptr || part->shape.size() != output.shape.size()) {
        continue;
      }
      const Shape start =
          part == &output ? Shape(output.shape.size()) : shifted(offset_of(*op), output.offset, -1);
      for (const auto& [lengths, share] :
           {std::pair(part->shape, 0), {part->shape, 1}, {part->shape, 2}, {numbers(part->valid_shape), 2}}) {
        Shape within = lengths;
        std::ranges::for_each(within, [by = share](auto& length) {
          length = std::max<std::int64_t>((length - 1) * by / 2, 0);
        });
        found.push_back(shifted(start, within));
      }
    }
    return found;
  }

  const std::set<int>& ops_passed() const { return m_ops; }

private:
  const Shape& numbers(const Extents& expressions) {
    const auto [known, is_new] = m_numbers.try_emplace(&expressions);
    if (is_new) {
      const auto values = evaluate(expressions, m_scenario);
      m_visits = values ? m_visits : k_max_visits;
      known->second = values.value_or(Shape());
    }
    return known->second;
  }

  const Shape& offset_of(const Op& op) {
    static const Extents none;
    return numbers(!op.transfer                          ? none
                   : op.transfer->dynamic_offset.empty() ? op.transfer->offset
                                                         : op.transfer->dynamic_offset);
  }

  /// Whether its offset is one in its output, and not in its input.
  static bool stores(const Op& op) {
    return kind_of(op.opcode) == OpKind::assemble || op.opcode == "ATOMIC_RMW" ||
           (kind_of(op.opcode) == OpKind::copy && op.opcode.ends_with("OUT"));
  }

  Element written(const Tensor& tensor, const Shape& index) {
    Element element;
    for (const Op* op : m_graph.producers(tensor.magic)) {
      const Element next = op->is_alloc() ? Element()
                           : stores(*op)  ? stored(*op, tensor, index)
                                          : computed(*op, tensor, index);
      if (next.state == Element::State::undefined) {
        continue;
      }
      m_ops.insert(op->magic);
      if (op->opcode == "ATOMIC_RMW" || is_set(*op, "op_attr_atomic_add")) {
        element = folded(Arithmetic::sum, element, next);
      } else {  // Of two stores to one element, the order is not in the dump.
        element = element.state == Element::State::undefined || element.value == next.value
                      ? next
                      : Element::unknown();
      }
    }
    return element;
  }

  Element stored(const Op& op, const Tensor& whole, const Shape& index) {
    const Tensor* part = op.inputs.empty() ? nullptr : m_graph.tensor(op.inputs[0]);
    if (part == nullptr || has_two_origins(op, whole)) {
      return Element::unknown();
    }
    const Shape within = shifted(shifted(index, whole.offset), offset_of(op), -1);
    return is_inside(within, part->shape) && is_inside(within, numbers(part->valid_shape))
               ? at(part->magic, within)
               : Element();
  }

  Element computed(const Op& op, const Tensor& result, const Shape& index) {
    const Tensor* first = op.inputs.empty() ? nullptr : m_graph.tensor(op.inputs[0]);
    const OpKind kind = kind_of(op.opcode);
    const Arithmetic arithmetic = arithmetic_of(op.opcode);
    if (first != nullptr && (kind == OpKind::view || kind == OpKind::copy)) {
      return loaded(op, *first, index);
    }
    if (first != nullptr && op.opcode == "RESHAPE") {
      return reshaped(*first, result.shape, index);
    }
    if (first != nullptr && kind == OpKind::matmul && op.inputs.size() > 1 && index.size() == 2 &&
        first->shape.size() == 2) {
      return product(op, *first, index);
    }
    if (first != nullptr && op.opcode.starts_with("ROW") && arithmetic != Arithmetic::other) {
      return reduced(op, arithmetic, *first, index);
    }
    return elementwise(op, index);
  }

  Element loaded(const Op& op, const Tensor& source, Shape index) {
    if (has_two_origins(op, source)) {
      return Element::unknown();
    }
    if (op.transfer && !is_inside(index, numbers(op.transfer->valid_shape))) {
      return {};
    }
    if (index.size() == 2 && (op.opcode.ends_with('t') || is_set(op, "op_attr_l1_to_l0_transpose"))) {
      std::swap(index[0], index[1]);
    }
    return at(source.magic, shifted(shifted(index, offset_of(op)), source.offset, -1));
  }

  Element reshaped(const Tensor& source, const Shape& shape, const Shape& index) {
    const auto is_static = [](const Shape& lengths) {
      return !lengths.empty() &&
             std::all_of(lengths.begin() + 1, lengths.end(), [](auto length) { return length > 0; });
    };
    if (!is_static(shape) || !is_static(source.shape)) {
      return Element::unknown();
    }
    std::int64_t position = index[0];
    for (std::size_t axis = 1; axis < index.size(); ++axis) {
      position = position * shape[axis] + index[axis];
    }
    Shape within(source.shape.size());
    for (std::size_t axis = within.size() - 1; axis > 0; position /= source.shape[axis--]) {
      within[axis] = position % source.shape[axis];
    }
    within[0] = position;
    return at(source.magic, within);
  }

  Element product(const Op& op, const Tensor& left, const Shape& index) {
    const bool turns_left = is_set(op, "op_attr_trans_a");
    const bool turns_right = is_set(op, "op_attr_trans_b");
    Element total;
    for (std::int64_t k = 0; k < left.shape[turns_left ? 0 : 1] && total.state != Element::State::unknown;
         ++k) {
      const Element a = at(left.magic, turns_left ? Shape{k, index[0]} : Shape{index[0], k});
      const Element b = at(op.inputs[1], turns_right ? Shape{index[1], k} : Shape{k, index[1]});
      total = folded(Arithmetic::sum, total, a.with(b, a.value * b.value));
    }
    // The sum so far, or a bias.
    for (std::size_t input = 2; input < op.inputs.size(); ++input) {
      const Element more = broadcast(op.inputs[input], index);
      total = total.state == Element::State::undefined && op.opcode == "A_MUL_B"
                  ? total
                  : folded(Arithmetic::sum, total, more);
    }
    return total;
  }

  Element reduced(const Op& op, Arithmetic by, const Tensor& source, Shape index) {
    const std::string* named = op.attribute("op_attr_AXIS");
    const auto axis = parse_integer<std::size_t>(named != nullptr ? *named : "");
    if (!axis || *axis >= index.size() || index.size() != source.shape.size()) {
      return Element::unknown();
    }
    Element total;
    for (index[*axis] = 0; index[*axis] < source.shape[*axis] && total.state != Element::State::unknown;
         ++index[*axis]) {
      total = folded(by, total, at(source.magic, index));
    }
    return total;
  }

  /// BRCB repeats an element along a whole block, and so an operand may be shorter without being 1 long.
  Element broadcast(int magic, Shape index) {
    const Tensor* operand = m_graph.tensor(magic);
    if (operand == nullptr) {
      return Element::unknown();
    }
    index.resize(operand->shape.size());
    for (std::size_t axis = 0; axis < index.size(); ++axis) {
      index[axis] %= operand->shape[axis] > 0 ? operand->shape[axis] : INT64_MAX;
    }
    return at(magic, index);
  }

  Element elementwise(const Op& op, const Shape& index) {
    const Arithmetic arithmetic = arithmetic_of(op.opcode);
    const bool is_fold = op.opcode.starts_with("PAIR") || op.opcode == "REDUCE_ACC";
    const std::string* scalar = op.attribute("SCALAR");
    Element result = Element::of(mixed(hash_of(op.opcode), hash_of(scalar != nullptr ? *scalar : "")));
    for (const int& input : op.inputs) {
      const Element next = is_fold ? at(input, index) : broadcast(input, index);
      if (arithmetic == Arithmetic::other) {
        result = result.with(next, mixed(result.value, next.value));
      } else if (&input == op.inputs.data() || arithmetic == Arithmetic::copy) {
        result = next;
      } else {
        const Element both = folded(arithmetic, result, next);
        result = is_fold ? both : result.with(next, both.value);
      }
    }
    const OpKind kind = kind_of(op.opcode);
    if (arithmetic == Arithmetic::other && kind != OpKind::unary && kind != OpKind::binary &&
        op.opcode != "VEC_DUP") {
      result.value = hash_of(result.value, index);
      result.opaque = mixed(result.opaque, static_cast<std::uint64_t>(op.magic));
    }
    return result;
  }

  const Graph& m_graph;
  Scenario m_scenario;
  std::unordered_map<std::uint64_t, Element> m_elements;
  std::unordered_map<const Extents*, Shape> m_numbers;
  std::set<int> m_ops;
  std::size_t m_visits = 0;
  int m_depth = 0;
};

/// A pass may replace an output's tensor by another of its name.
const Tensor* counterpart(const Tensor& output, const Graph& graph) {
  const Tensor* same = graph.tensor(output.magic);
  const auto is_alike = [&](const Tensor& other) {
    return other.role == output.role && other.symbol == output.symbol && other.shape == output.shape;
  };
  if (same != nullptr && is_alike(*same)) {
    return same;
  }
  return std::ranges::count_if(graph.tensors(), is_alike) == 1
             ? &*std::ranges::find_if(graph.tensors(), is_alike)
             : nullptr;
}

/// Spread evenly over those of both graphs.
std::vector<Shape> chosen_samples(std::vector<Shape> first, const std::vector<Shape>& second) {
  first.insert(first.end(), second.begin(), second.end());
  const std::set<Shape> distinct(first.begin(), first.end());
  std::vector<Shape> chosen;
  const std::size_t stride = distinct.size() / k_max_samples | 1U;
  for (std::size_t position = 0; const Shape& index : distinct) {
    if (position % stride == 0 || position + 1 == distinct.size()) {
      chosen.push_back(index);
    }
    ++position;
  }
  return chosen;
}

std::set<int> ops_behind(const Graph& graph, const Scenario& scenario, int output, const Shape& index) {
  Follower follower(graph, scenario);
  follower.at(output, index);
  return follower.ops_passed();
}

}  // namespace

ProvenanceCheck compare_provenance(const Graph& earlier, const Graph& later) {
  using enum Element::State;
  ProvenanceCheck check;
  for (const Scenario& scenario : k_scenarios) {
    Follower before(earlier, scenario);
    Follower after(later, scenario);
    for (const Tensor& output : later.tensors()) {
      const Tensor* twin = output.role == Tensor::Role::outcast ? counterpart(output, earlier) : nullptr;
      for (const Shape& index : twin != nullptr ? chosen_samples(before.samples(*twin), after.samples(output))
                                                : std::vector<Shape>()) {
        const Element was = before.at(twin->magic, index);
        const Element is = after.at(output.magic, index);
        const bool are_both_known = was.state == known && is.state == known;
        if (was.state == unknown || is.state == unknown ||
            (are_both_known ? was.opaque != is.opaque : was.opaque + is.opaque != 0)) {
          continue;
        }
        check.compared += are_both_known ? 1 : 0;
        if (are_both_known ? was.value != is.value : was.state != is.state) {
          check.divergence = {output.magic,
                              index,
                              was.state == known,
                              is.state == known,
                              ops_behind(earlier, scenario, twin->magic, index),
                              ops_behind(later, scenario, output.magic, index)};
          return check;
        }
      }
    }
  }
  return check;
}

}  // namespace ptodiag::graph
