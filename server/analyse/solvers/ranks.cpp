#include "analyse/solvers/operands.hpp"
#include "analyse/solvers/shapes.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace ptodiag::analyse {
namespace {

using graph::Shape;
using Suits = std::function<bool(const Shape&)>;

constexpr std::size_t k_max_rank = 6;

/// The shape that two broadcast to, counting their axes from the end.
std::optional<Shape> broadcast_of(const Shape& first, const Shape& second) {
  Shape result = first.size() >= second.size() ? first : second;
  const Shape& shorter = first.size() >= second.size() ? second : first;
  for (std::size_t axis = result.size() - shorter.size(); const std::int64_t length : shorter) {
    std::int64_t& other = result[axis++];
    if (length != other && std::min(length, other) > 1) {
      return std::nullopt;
    }
    other = other == 1 ? length : other;
  }
  return result;
}

/// Each way to reach `rank` by adding axes of length 1, as the positions of those. Leading ones come first.
std::vector<std::vector<std::size_t>> ways_to_pad(std::size_t from, std::size_t rank) {
  std::vector<std::vector<std::size_t>> ways;
  if (from >= rank || rank > k_max_rank) {
    return ways;
  }
  std::vector<char> is_added(rank, 0);
  std::fill_n(is_added.begin(), rank - from, 1);
  do {
    auto& way = ways.emplace_back();
    for (std::size_t axis = 0; axis < rank; ++axis) {
      if (is_added[axis] != 0) {
        way.push_back(axis);
      }
    }
  } while (std::ranges::prev_permutation(is_added).found);
  return ways;
}

Shape padded(Shape shape, const std::vector<std::size_t>& added) {
  for (const std::size_t axis : added) {
    shape.insert(shape.begin() + static_cast<std::ptrdiff_t>(axis), 1);
  }
  return shape;
}

std::string unsqueezed(const Code& tensor, const std::vector<std::size_t>& added) {
  std::string text = tensor.operand();
  for (const std::size_t axis : added) {
    text += fmt::format(".unsqueeze({})", axis);
  }
  return text;
}

/// The step that gave a tensor its shape, before any that work on each element of it alone.
const Step* shaper_of(const Scene& scene, const Value& tensor) {
  const Step* step = scene.call.step(tensor.producer);
  for (std::size_t left = scene.call.steps.size(); left > 0 && step != nullptr; --left) {
    const std::vector<const Value*> operands = step->tensors();
    const auto is_alike = [&](const Value* operand) {
      return operand->producer == operands[0]->producer && operand->shape == tensor.shape;
    };
    if (operands.empty() || step->argument("dim") != nullptr || is_listed("rearrangements", step->name) ||
        !std::ranges::all_of(operands, is_alike)) {
      break;
    }
    step = scene.call.step(operands[0]->producer);
  }
  return step;
}

/// Where to reshape a tensor: where it is assigned if nothing else reads it, and otherwise at this use.
Code best_site(const Scene& scene, const Value& tensor) {
  const Code use = Code::of(scene, tensor);
  const Code definition = use.definition();
  return definition.uses() == std::vector{use} && definition.parent()->is_operation("=") ? definition : use;
}

/// The changes that give a tensor a shape that suits, keeping each element where it belongs.
class Refit {
public:
  Refit(const Scene& scene, const Value& tensor, Suits suits)
      : m_scene(scene),
        m_tensor(tensor),
        m_suits(std::move(suits)),
        m_shaper(shaper_of(scene, tensor)),
        m_site(best_site(scene, tensor)) {}

  std::vector<Change> to_rank(std::size_t rank) && {
    if (m_shaper != nullptr && !m_shaper->tensors().empty()) {
      redo_shaper(rank, m_shaper->tensors()[0]->shape);
    }
    if (!m_changes.empty()) {
      return std::move(m_changes);
    }
    for (const std::vector<std::size_t>& added : ways_to_pad(m_tensor.shape.size(), rank)) {
      add(padded(m_tensor.shape, added), m_site, unsqueezed(m_site, added));
    }
    m_tensor.shape.size() > rank ? squeeze(rank) : transpose();
    return std::move(m_changes);
  }

private:
  bool is_new(const Shape& shape) const {
    return m_suits(shape) && std::ranges::count(m_changes, comma_list(shape), &Change::meaning) == 0;
  }

  void add(const Shape& shape, const Code& code, const std::string& text) {
    if (is_new(shape)) {
      m_changes.push_back(rewriting(m_scene, code, text, comma_list(shape)));
    }
  }

  void pass(const Shape& shape, std::string_view keyword, const std::string& text) {
    if (is_new(shape)) {
      m_changes.emplace_back(m_scene).meaning = comma_list(shape);
      pass_argument(m_scene, *m_shaper, keyword, text, m_changes.back());
    }
  }

  /// The step that shaped it says which axis is which, so no other reading is left.
  void redo_shaper(std::size_t rank, const Shape& input) {
    const std::string& name = m_shaper->name;
    if (const auto axis = axis_index(m_shaper->argument("dim"), input.size());
        axis && is_listed("reductions", name) && m_tensor.shape.size() != rank) {
      Shape shape = input;
      shape.erase(shape.begin() + static_cast<std::ptrdiff_t>(*axis));
      const bool keeps_axis = rank == input.size();
      shape = keeps_axis ? padded(shape, {*axis}) : shape;
      pass(shape, "keepdim", keeps_axis ? "True" : "False");
      // Something else may need the result as it is.
      if (keeps_axis && !m_changes.empty()) {
        const Code use = Code::of(m_scene, m_tensor);
        m_changes.push_back(rewriting(m_scene, use, unsqueezed(use, {*axis}), comma_list(shape)));
      }
    } else if (name == "unsqueeze" && m_tensor.shape.size() == rank) {
      for (std::size_t place = 0; place <= input.size(); ++place) {
        pass(padded(input, {place}), "dim", std::to_string(place));
      }
    } else if (name == "transpose" && input.size() == rank) {
      add(input, Code::at(m_scene, m_shaper->at), m_scene.text(*m_shaper->tensors()[0]));
    } else if (name == "reshape" && m_tensor.shape.size() == rank && m_shaper->argument("shape") != nullptr) {
      move_unit_axes(Code::of(m_scene, *m_shaper->argument("shape")));
    }
  }

  /// `[1, n]` for `[n, 1]`
  void move_unit_axes(const Code& list) {
    Shape lengths;
    std::vector<std::string> words;
    for (std::size_t axis = 0; list->parts.size() == m_tensor.shape.size() && axis < list->parts.size();
         ++axis) {
      if (m_tensor.shape[axis] != 1) {
        lengths.push_back(m_tensor.shape[axis]);
        words.push_back(list.part(axis).text());
      }
    }
    for (const auto& added : ways_to_pad(lengths.size(), lengths.empty() ? 0 : m_tensor.shape.size())) {
      std::vector<std::string> all = words;
      for (const std::size_t axis : added) {
        all.insert(all.begin() + static_cast<std::ptrdiff_t>(axis), "1");
      }
      add(padded(lengths, added), list, "[" + join(all, ", ") + "]");
    }
  }

  void reshape(const std::vector<std::size_t>& axes) {
    Shape shape;
    std::vector<std::string> words;
    for (const std::size_t axis : axes) {
      shape.push_back(m_tensor.shape[axis]);
      words.push_back(shape.back() == 1 ? "1" : fmt::format("{}[{}]", shape_of(m_scene, m_site), axis));
    }
    add(shape, m_site, fmt::format("{}.reshape([{}])", m_site.operand(), join(words, ", ")));
  }

  void squeeze(std::size_t rank) {
    for (const std::vector<std::size_t>& dropped : ways_to_pad(rank, m_tensor.shape.size())) {
      std::vector<std::size_t> kept;
      for (std::size_t axis = 0; axis < m_tensor.shape.size(); ++axis) {
        if (m_tensor.shape[axis] != 1 || std::ranges::count(dropped, axis) == 0) {
          kept.push_back(axis);
        }
      }
      if (kept.size() == rank) {
        reshape(kept);
      }
    }
  }

  void transpose() {
    const std::size_t rank = m_changes.empty() ? m_tensor.shape.size() : 0;
    for (std::size_t second = 1; second < rank; ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        Shape shape = m_tensor.shape;
        std::swap(shape[first], shape[second]);
        if (rank == 2 && std::min(shape[0], shape[1]) == 1) {
          reshape({1, 0});
        } else {
          add(shape, m_site,
              fmt::format("{}({}, {}, {})", m_scene.api("transpose", m_site.place().file), m_site.text(),
                          first, second));
        }
      }
    }
  }

  const Scene& m_scene;
  const Value& m_tensor;
  Suits m_suits;
  const Step* m_shaper;
  Code m_site;
  std::vector<Change> m_changes;
};

/// The tensors of an op whose result broadcasts them, if their shapes are known.
std::vector<const Value*> broadcast_operands(const Step& step) {
  std::vector<const Value*> operands = step.tensors();
  const bool is_pointwise = core_of(step) == Core::vector && step.argument("dim") == nullptr &&
                            (step.argument("other") != nullptr || is_listed("elementwise", step.name));
  const auto is_unknown = [](const Value* tensor) { return tensor->shape.empty() || tensor->is_dynamic; };
  return is_pointwise && std::ranges::none_of(operands, is_unknown) ? operands : std::vector<const Value*>();
}

Solution mend_broadcast(const Scene& scene, const Step& step, const Value& left, const Value& right) {
  Solution solution = about_operands(scene, step, left, right);
  const std::vector<Destination> ends = destinations_of(scene, Code::at(scene, step.at), step.callers);
  const auto size_of = [](const Value& tensor) {
    return std::pair(tensor.shape.size(), graph::element_count(tensor.shape));
  };
  std::vector<Change> changes;
  for (const auto& [changed, kept] : {std::pair(&right, &left), std::pair(&left, &right)}) {
    const auto suits = [&, &other = kept->shape](const Shape& shape) {
      const auto result = shape.size() == other.size() ? broadcast_of(shape, other) : std::nullopt;
      return result && fits(*result, ends);
    };
    if (size_of(*changed) <= size_of(*kept)) {
      std::ranges::move(Refit(scene, *changed, suits).to_rank(kept->shape.size()),
                        std::back_inserter(changes));
    }
  }
  for (std::size_t axis = 0; changes.empty() && axis < std::min(left.shape.size(), right.shape.size());
       ++axis) {
    const std::int64_t first = left.shape.rbegin()[static_cast<std::ptrdiff_t>(axis)];
    const std::int64_t second = right.shape.rbegin()[static_cast<std::ptrdiff_t>(axis)];
    if (first != second && std::min(first, second) > 1) {
      const std::size_t rank = std::max(left.shape.size(), right.shape.size());
      changes.emplace_back(scene).advise(
          step.at.place(),
          say("fixes.same_length", {{"axis", rank - 1 - axis}, {"left", first}, {"right", second}}));
    }
  }
  offer(solution, std::move(changes));
  return solution;
}

/// Whether a block of that shape fills each axis on which it is written at the start.
bool fills(const Shape& shape, const Write& write) {
  const Shape& target = write.target->shape;
  const std::vector<Value> none;
  const std::vector<Value>& offsets = write.is_whole ? none : write.offsets->items;
  for (std::size_t axis = 0; axis < shape.size() && shape.size() == target.size(); ++axis) {
    const Value* start = axis < offsets.size() ? &offsets[axis] : nullptr;
    start = start != nullptr && !start->items.empty() ? start->items.data() : start;
    const bool is_at_start = start == nullptr || start->kind == Value::Kind::none ||
                             (start->kind == Value::Kind::integer && start->integer == 0);
    if (target[axis] > 0 && (is_at_start ? shape[axis] != target[axis] : shape[axis] > target[axis])) {
      return false;
    }
  }
  return shape.size() == target.size();
}

}  // namespace

std::optional<Solution> check_broadcast(const Scene& scene, const Step& step) {
  const std::vector<const Value*> operands = broadcast_operands(step);
  for (std::size_t second = 1; second < operands.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      const Value& left = *operands[first];
      const Value& right = *operands[second];
      // Only the earliest versions want equal ranks.
      if (!broadcast_of(left.shape, right.shape) ||
          (left.shape.size() != right.shape.size() && scene.check == "broadcast")) {
        return mend_broadcast(scene, step, left, right);
      }
    }
  }
  return std::nullopt;
}

std::optional<Solution> check_expanded_axes(const Scene& scene, const Step& step) {
  const std::vector<const Value*> operands = broadcast_operands(step);
  for (std::size_t index = 0; operands.size() > 1 && index < operands.size(); ++index) {
    const Value& small = *operands[index];
    const Value& large = *operands[(index + 1) % operands.size()];
    const auto ways = ways_to_pad(small.shape.size(), large.shape.size());
    const std::vector<std::size_t> added = ways.empty() ? std::vector<std::size_t>() : ways[0];
    const Shape shape = padded(small.shape, added);
    const Code code = Code::of(scene, small);
    const std::string lengths = shape_of(scene, Code::of(scene, large));
    // The first such axis is left to the op, since that is the one whose valid length may vary.
    std::vector<std::string> words;
    std::string text = unsqueezed(code, added);
    int count = 0;
    for (std::size_t axis = 0; shape.size() == large.shape.size() && axis < shape.size(); ++axis) {
      words.push_back(shape[axis] == 1 ? "1" : fmt::format("{}[{}]", lengths, axis));
    }
    for (std::size_t axis = 0; axis < words.size(); ++axis) {
      if (shape[axis] == 1 && large.shape[axis] > 1 && count++ > 0) {
        words[axis] = fmt::format("{}[{}]", lengths, axis);
        text = fmt::format("{}({}, [{}])", scene.api("expand_clone", step.at.file), text, join(words, ", "));
      }
    }
    if (count > 1 && broadcast_of(shape, large.shape) == large.shape) {
      Solution solution = about_operands(scene, step, large, small);
      rewrite(solution, code, text);
      return solution;
    }
  }
  return std::nullopt;
}

std::optional<Solution> check_written_shape(const Scene& scene, const Step& step) {
  const auto write = write_of(step);
  if (!write || write->source->shape.empty() || write->target->shape.empty()) {
    return std::nullopt;
  }
  // A subscript drops the axes that it gives one index on.
  const std::size_t rank = write->target->shape.size();
  const bool drops_axes = step.name == "setitem" && write->offsets->kind == Value::Kind::list &&
                          std::ranges::any_of(write->offsets->items, [](const Value& index) {
                            return index.kind == Value::Kind::integer || index.kind == Value::Kind::symbol;
                          });
  if (drops_axes || ((write->is_whole || write->source->shape.size() == rank) && !is_misshapen(*write))) {
    return std::nullopt;
  }
  Solution solution = about_operands(scene, step, *write->source, *write->target);
  std::vector<Change> changes =
      Refit(scene, *write->source, [&](const Shape& shape) { return fills(shape, *write); }).to_rank(rank);
  if (changes.empty()) {
    // One block of several, of which the first is written.
    changes = Refit(scene, *write->source, [&](const Shape& shape) {
                return !write->is_whole && shape.size() != write->source->shape.size() &&
                       shape.size() == rank && shape.back() == write->target->shape.back();
              }).to_rank(rank);
  }
  offer(solution, std::move(changes));
  return solution;
}

std::optional<Solution> check_equal_ranks(const Scene& scene, const Step& step) {
  const std::vector<const Value*> operands = step.tensors();
  if (operands.empty() || operands[0]->shape.empty()) {
    return std::nullopt;
  }
  const Value* index = step.argument("index");
  const Value* odd = nullptr;
  Value model = *operands[0];
  if (step.name == "expand_clone" && step.argument("shape") != nullptr) {
    odd = operands[0];
    model = *step.argument("shape");
    std::ranges::transform(model.items, std::back_inserter(model.shape), &Value::integer);
  } else if (step.name == "concat") {
    const auto [least, most] =
        std::ranges::minmax(operands, {}, [](auto* each) { return each->shape.size(); });
    odd = least;
    model = *most;
  } else if (index != nullptr && is_listed("indexed_by_rank", step.name)) {
    odd = index;
  }
  const bool is_table = step.name == "scatter_update";  // Its index is [batch, sequence].
  const std::size_t rank = is_table ? 2 : model.shape.size();
  if (odd == nullptr || odd->shape.empty() || odd->shape.size() >= rank) {
    return std::nullopt;
  }
  const auto free_axis = axis_index(step.argument("dim"), rank);
  const auto suits = [&](const Shape& shape) {
    Shape wanted = model.shape;
    if (free_axis && shape.size() == wanted.size()) {
      wanted[*free_axis] = shape[*free_axis];
    }
    return is_table                      ? shape == Shape{odd->shape[0], 1}
           : step.name == "expand_clone" ? shape.size() == rank && broadcast_of(shape, wanted) == wanted
                                         : shape == wanted;
  };
  Solution solution = about_operands(scene, step, model, *odd);
  offer(solution, Refit(scene, *odd, suits).to_rank(rank));
  return solution;
}

}  // namespace ptodiag::analyse
