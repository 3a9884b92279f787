#include "analyse/solvers/shapes.hpp"

#include "analyse/script/solver.hpp"
#include "analyse/solvers/operands.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <array>

namespace ptodiag::analyse {
namespace {

using graph::Shape;

std::vector<Destination> ends_of(const Scene& scene, const Step& step) {
  return destinations_of(scene, Code::at(scene, step.at), step.callers);
}

/// Whether the kernel takes a tensor whose axes after the first are those of `shape`.
bool is_declared(const Scene& scene, const Shape& shape) {
  return std::ranges::any_of(scene.call.parameters, [&](const python::Parameter& parameter) {
    const Shape& other = parameter.declared.shape;
    return other.size() == shape.size() && !shape.empty() && (other[0] < 0 || other[0] % shape[0] == 0) &&
           std::equal(shape.begin() + 1, shape.end(), other.begin() + 1);
  });
}

std::optional<Solution> check_reshape(const Scene& scene, const Step& step) {
  const Value* given = step.name == "reshape" && !step.tensors().empty() ? step.argument("shape") : nullptr;
  if (given == nullptr) {
    return std::nullopt;
  }
  const Value& from = *step.tensors()[0];
  Shape to;
  std::ranges::transform(given->items, std::back_inserter(to), &Value::integer);
  const std::int64_t have = graph::element_count(from.shape);
  const std::int64_t want = graph::element_count(to);
  if (from.shape.empty() || to.empty() || have == 0 || want == 0 || have == want) {
    return std::nullopt;
  }
  Solution solution(scene);
  solution.state = say("fixes.reshape_size", {{"line", step.at.line},
                                              {"from", shape_text(from)},
                                              {"to", "[" + comma_list(to) + "]"},
                                              {"have", have},
                                              {"want", want}});
  solution.blame(step.at.place(), say("fixes.reshapes"));
  solution.blame(scene.maker_of(from).place(), say("fixes.defines", {{"name", name_in_code(scene, from)}}));

  // Any one length may be the wrong one, unless it is carried over from the old shape.
  const std::vector<Destination> ends = ends_of(scene, step);
  std::vector<Change> possible;
  std::vector<Change> declared;
  Shape example{have};
  for (std::size_t axis = to.size(); axis-- > 0;) {
    const std::int64_t others = want / to[axis];
    Shape legal = to;
    legal[axis] = have / others;
    example = have % others == 0 && example.size() != to.size() ? legal : example;
    const bool is_carried =
        (axis == 0 && to[0] == from.shape[0]) || (axis + 1 == to.size() && to.back() == from.shape.back());
    if (have % others == 0 && !is_carried && fits(legal, ends)) {
      Change change(scene);
      change.meaning = comma_list(legal);
      change.advise(step.at.place(),
                    say("fixes.infer_length", {{"axis", axis}, {"legal", comma_list(legal)}}));
      change.replace(Code::of(scene, given->items[axis]).extent(), "-1");
      (is_declared(scene, legal) ? declared : possible).push_back(std::move(change));
    }
  }
  if (possible.empty() && declared.empty()) {
    solution.advise(step.at.place(),
                    say("fixes.reshape_to", {{"have", have}, {"legal", comma_list(example)}}));
  }
  offer(solution, declared.empty() ? possible : declared);
  return solution;
}

/// An assemble may overhang, since only the valid shape is stored; an atomic write may not.
std::optional<Solution> check_atomic_write(const Scene& scene, const Step& step) {
  const auto write = step.name == "atomic_add" ? write_of(step) : std::nullopt;
  for (std::size_t axis = 0; write && write->source->shape.size() == write->target->shape.size() &&
                             axis < write->source->shape.size();
       ++axis) {
    const std::vector<Value>& offsets = write->offsets->items;
    const std::int64_t length = write->source->shape[axis];
    const std::int64_t needed = length + (axis < offsets.size() ? offsets[axis].integer : 0);
    if (const std::int64_t limit = write->target->shape[axis]; limit > 0 && length > 0 && needed > limit) {
      Solution solution = about_operands(scene, step, *write->source, *write->target);
      solution.advise(scene.maker_of(*write->target).place(),
                      say("fixes.enlarge", {{"name", name_in_code(scene, *write->target)},
                                            {"axis", axis},
                                            {"needed", needed},
                                            {"limit", limit}}));
      return solution;
    }
  }
  return std::nullopt;
}

/// Offsets that leave out the last axes, or go on with zeros past them.
std::optional<Solution> check_offsets(const Scene& scene, const Step& step) {
  const auto write = step.name == "setitem" ? std::nullopt : write_of(step);
  const Value* offsets = write ? write->offsets : step.name == "view" ? step.argument("offsets") : nullptr;
  if (offsets == nullptr || offsets->kind != Value::Kind::list || step.tensors().empty()) {
    return std::nullopt;
  }
  const Value& whole = write ? *write->target : *step.tensors()[0];
  const std::size_t rank = whole.shape.size();
  if (rank == 0 || offsets->items.size() == rank) {
    return std::nullopt;
  }
  Solution solution(scene);
  solution.state = say("fixes.offset_count", {{"line", step.at.line},
                                              {"count", offsets->items.size()},
                                              {"name", name_in_code(scene, whole)},
                                              {"shape", shape_text(whole)}});
  solution.blame(step.at.place(), say("fixes.creates_op"));
  const Code use = Code::of(scene, *offsets);
  const Code list = use.definition() ? use.definition() : use;
  std::vector<std::string> words;
  for (std::size_t axis = 0; axis < list->parts.size(); ++axis) {
    words.push_back(list.part(axis).text());
  }
  while (words.size() > rank && words.back() == "0") {
    words.pop_back();
  }
  // Zeros are right only on axes that the block fills.
  const Value* view = step.argument("shape");
  const auto is_filled = [&](std::size_t axis) {
    return write ? write->source->shape.size() == rank && write->source->shape[axis] == whole.shape[axis]
                 : view != nullptr && view->items.size() == rank &&
                       view->items[axis].integer == whole.shape[axis];
  };
  while (words.size() < rank && is_filled(words.size())) {
    words.emplace_back("0");
  }
  if (list->kind == Expression::Kind::sequence && words.size() == rank) {
    rewrite(solution, list, "[" + join(words, ", ") + "]");
  }
  return solution;
}

Solution about_axis(const Scene& scene, const Step& step, const Value& axis) {
  const Value& tensor = *step.tensors()[0];
  const std::string name = name_in_code(scene, tensor);
  Solution solution(scene);
  solution.state = say("fixes.bad_axis", {{"line", step.at.line},
                                          {"op", step.name},
                                          {"axis", axis.text},
                                          {"name", name},
                                          {"shape", shape_text(tensor)}});
  solution.blame(step.at.place(), say("fixes.creates_op"));
  solution.blame(scene.maker_of(tensor).place(), say("fixes.defines", {{"name", name}}));
  return solution;
}

/// Joins on the one axis where the tensors differ, or on which the result is what its destination takes.
std::optional<Solution> check_concat(const Scene& scene, const Step& step) {
  const std::vector<const Value*> parts =
      step.name == "concat" ? step.tensors() : std::vector<const Value*>();
  const auto is_unlike = [&](const Value* part) {
    return part->shape.empty() || part->shape.size() != parts[0]->shape.size();
  };
  if (parts.size() < 2 || std::ranges::any_of(parts, is_unlike)) {
    return std::nullopt;
  }
  const Shape& first = parts[0]->shape;
  const Value* dim = step.argument("dim");
  const auto given = dim != nullptr ? axis_index(dim, first.size()) : 0;
  std::vector<std::size_t> differing;
  const Value* odd = parts[1];
  for (std::size_t axis = 0; axis < first.size(); ++axis) {
    const auto found = std::ranges::find_if(parts, [&](auto* part) {
      return part->shape[axis] != first[axis] && std::min(part->shape[axis], first[axis]) > 0;
    });
    if (found != parts.end()) {
      differing.push_back(axis);
      odd = *found;
    }
  }
  if (differing.empty() || (differing.size() == 1 && differing[0] == given)) {
    return std::nullopt;
  }
  Solution solution = about_operands(scene, step, *parts[0], *odd);
  if (differing.size() == 1) {
    pass_argument(scene, step, "dim", differing[0] + 1 == first.size() ? "-1" : std::to_string(differing[0]),
                  solution);
  }
  return solution;
}

/// Axes past either end were counted from 1, or for a tensor of a higher rank.
std::optional<Solution> check_axes(const Scene& scene, const Step& step) {
  if (step.tensors().empty() || step.tensors()[0]->shape.empty()) {
    return std::nullopt;
  }
  const Shape& shape = step.tensors()[0]->shape;
  const std::int64_t rank = std::ssize(shape) + (step.name == "unsqueeze" ? 1 : 0);
  std::vector<const Value*> axes;
  for (const Value& argument : step.arguments) {
    if (argument.name.starts_with("dim") && argument.kind == Value::Kind::integer) {
      axes.push_back(&argument);
    }
  }
  const auto outside = std::ranges::find_if(axes, [&](auto* axis) { return !axis_index(axis, rank); });
  if (outside == axes.end()) {
    return std::nullopt;
  }
  Solution solution = about_axis(scene, step, **outside);
  const auto [lowest, highest] = std::ranges::minmax(axes, {}, &Value::integer);
  const std::int64_t shift = highest->integer >= rank ? rank - 1 - highest->integer : -rank - lowest->integer;
  Shape result;
  if (is_listed("reductions", step.name)) {
    result = shape;
    (highest->integer >= rank ? result.back() : result.front()) = 1;
  }
  const Value* keepdim = step.argument("keepdim");
  if (highest->integer - lowest->integer < rank &&
      (keepdim == nullptr || keepdim->integer == 0 || fits(result, ends_of(scene, step)))) {
    for (const Value* axis : axes) {
      pass_argument(scene, step, axis->name, std::to_string(axis->integer + shift), solution);
    }
  }
  return solution;
}

/// topk works on the last axis alone. That was meant if the kernel takes a tensor for such a result.
std::optional<Solution> check_last_axis(const Scene& scene, const Step& step) {
  const Value* count = step.name == "topk" && !step.tensors().empty() ? step.argument("k") : nullptr;
  Shape shape = count != nullptr ? step.tensors()[0]->shape : Shape();
  const auto axis = axis_index(step.argument("dim"), shape.size());
  if (!axis || *axis + 1 == shape.size()) {
    return std::nullopt;
  }
  Solution solution = about_axis(scene, step, *step.argument("dim"));
  shape.back() = count->integer;
  if (is_declared(scene, shape)) {
    pass_argument(scene, step, "dim", "-1", solution);
  } else {
    solution.advise(step.at.place(), say("fixes.transpose_first", {{"axis", *axis}}));
  }
  return solution;
}

using Check = std::optional<Solution> (*)(const Scene&, const Step&);

std::optional<Solution> first_found(const Scene& scene, std::initializer_list<Check> checks) {
  for (const Step* step : scene.suspect_steps()) {
    for (const Check check : checks) {
      if (auto solution = check(scene, *step)) {
        return solution;
      }
    }
  }
  return std::nullopt;
}

std::optional<Solution> audit_shapes(const Scene& scene) {
  return first_found(scene, {check_reshape, check_atomic_write, check_offsets});
}

std::optional<Solution> solve_shape(const Scene& scene) {
  if (scene.check == "expansion") {
    return first_found(scene, {check_expanded_axes});
  }
  return first_found(scene, {check_reshape, check_atomic_write, check_written_shape, check_offsets,
                             check_equal_ranks, check_concat, check_axes, check_last_axis, check_broadcast});
}

const Registration k_shape_solver({.name = "shape",
                                   .solve = solve_shape,
                                   .checks = {"size", "broadcast", "expansion"},
                                   .audit = audit_shapes,
                                   .examines_raise = true});

}  // namespace

std::optional<std::size_t> axis_index(const Value* axis, std::size_t rank) {
  const auto count = static_cast<std::int64_t>(rank);
  const bool is_axis = axis != nullptr && axis->kind == Value::Kind::integer && axis->integer >= -count &&
                       axis->integer < count;
  return is_axis ? std::optional<std::size_t>((axis->integer + count) % count) : std::nullopt;
}

void pass_argument(const Scene& scene, const Step& step, std::string_view keyword, const std::string& text,
                   Change& change) {
  const Value* given = step.argument(keyword);
  const Extent* definition = given != nullptr ? definition_of(scene, *given) : nullptr;
  change.advise(
      (definition != nullptr ? *definition : step.at).place(),
      say("fixes.pass_argument", {{"argument", std::string(keyword) + "=" + text}, {"name", step.name}}));
  change.set_argument(step, keyword, text);
}

}  // namespace ptodiag::analyse
