#include "analyse/script/solver.hpp"
#include "analyse/solvers/casts.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace ptodiag::analyse {
namespace {

using graph::Dtype;
using graph::Shape;
using Kind = Expression::Kind;

struct Operand {
  const Expression* expression = nullptr;
  TensorValue value;

  Operand(const Scene& scene, const Expression* given)
      : expression(given), value(scene.values.described(given)) {}
};

/// Data that goes into part of a tensor.
struct Write {
  Operand source;
  Operand target;
  Shape offsets;
};

/// `assemble(source, offsets, target)`, `atomic_add(...)` or `target[a:b] = source`. `target[:] = source` is
/// not one: it rebinds the whole tensor.
std::optional<Write> as_write(const Scene& scene, const Expression& expression) {
  if (expression.is_call("assemble") || expression.is_call("atomic_add")) {
    const Expression* source = expression.argument(0, "src");
    const Expression* target = expression.argument(2, "dst");
    if (source != nullptr && target != nullptr) {
      return Write{
          {scene, source}, {scene, target}, scene.values.integers(expression.argument(1, "offsets"))};
    }
  } else if (expression.is_operation("=") && expression.parts[0].kind == Kind::subscript &&
             !scene.text(expression.parts[0]).ends_with("[:]")) {
    return Write{{scene, &expression.parts[1]}, {scene, expression.parts[0].parts.data()}, {}};
  }
  return std::nullopt;
}

/// The two tensors of an op whose result broadcasts them.
std::optional<std::pair<Operand, Operand>> as_binary(const Scene& scene, const Expression& expression) {
  const Operand result(scene, &expression);
  const auto operands = scene.values.tensor_operands(expression);
  if (result.value.core != Core::vector || result.value.dtype == Dtype::unknown || operands.size() != 2) {
    return std::nullopt;
  }
  return std::pair(Operand(scene, operands[0]), Operand(scene, operands[1]));
}

/// A solution that describes two operands, and blames the op and the lines that they come from.
Solution about(const Scene& scene, const Expression& op, const Operand& left, const Operand& right) {
  Solution solution(scene);
  solution.blame(op.line, say("fixes.combines"));
  std::vector<Text> descriptions;
  for (const Operand& operand : {left, right}) {
    const std::string name = shorten(scene.text(*operand.expression), 60);
    descriptions.push_back(say(
        "fixes.operand",
        {{"name", name}, {"shape", operand.value.shape_text()}, {"dtype", name_of(operand.value.dtype)}}));
    solution.blame(operand.value.line, say("fixes.defines", {{"name", name}}));
  }
  solution.state =
      say("fixes.operands", {{"line", op.line}, {"left", descriptions[0]}, {"right", descriptions[1]}});
  return solution;
}

std::optional<Solution> check_dtypes(const Scene& scene, const Expression& op) {
  const auto write = as_write(scene, op);
  auto pair = write ? std::optional(std::pair(write->source, write->target)) : as_binary(scene, op);
  if (!pair) {
    return std::nullopt;
  }
  auto& [from, to] = *pair;
  if (from.value.dtype == to.value.dtype || from.value.dtype == Dtype::unknown ||
      to.value.dtype == Dtype::unknown) {
    return std::nullopt;
  }
  Solution solution = about(scene, op, from, to);
  // A write takes its destination's dtype, and arithmetic the wider one.
  if (!write && wider_dtype(from.value.dtype, to.value.dtype) == from.value.dtype) {
    std::swap(from, to);
  }
  cast_operand(scene, *from.expression, from.value.dtype, to.value.dtype, solution);
  return solution;
}

std::optional<Solution> substitute_dtype(const Scene& scene, const Expression& op, Dtype rejected) {
  if (Operand(scene, &op).value.core != Core::vector) {
    return std::nullopt;
  }
  Solution solution(scene);
  solution.blame(op.line, say("fixes.creates_op"));
  std::vector<Text> names;
  for (const Expression* operand : scene.values.tensor_operands(op)) {
    if (const TensorValue value = Operand(scene, operand).value; value.dtype == rejected) {
      names.emplace_back(shorten(scene.text(*operand), 60));
      solution.blame(value.line, say("fixes.defines", {{"name", names.back()}}));
    }
  }
  solution.state = say("fixes.unsupported_dtype",
                       {{"line", op.line}, {"names", list_of(names)}, {"dtype", name_of(rejected)}});
  if (const auto substitute = accepted_dtype(scene.finding.fact("opcode"), rejected)) {
    solution.advise(op.line, say("fixes.substitute_dtype",
                                 {{"names", list_of(names)}, {"substitute", scene.api(*substitute)}}));
  }
  return names.empty() ? std::nullopt : std::optional(solution);
}

std::optional<Solution> check_broadcast(const Scene& scene, const Expression& op) {
  const auto pair = as_binary(scene, op);
  if (!pair || pair->first.value.shape.empty() || pair->second.value.shape.empty()) {
    return std::nullopt;
  }
  const Shape& left = pair->first.value.shape;
  const Shape& right = pair->second.value.shape;
  Solution solution = about(scene, op, pair->first, pair->second);
  if (left.size() != right.size()) {
    const Operand& shorter = left.size() < right.size() ? pair->first : pair->second;
    const Expression& origin = *scene.values.resolved(shorter.expression);
    const std::size_t lacking = std::max(left.size(), right.size()) - shorter.value.shape.size();
    const Expression* keepdim = scene.values.argument(origin, 2, "keepdim");
    if (origin.kind == Kind::call && is_listed("reductions", origin.text) && lacking == 1 &&
        scene.values.flag(keepdim) == false) {
      solution.advise(origin.line, say("fixes.keep_axis", {{"name", origin.text}}));
      solution.set_argument(origin, keepdim, "keepdim", "True");
    } else {
      Shape padded = shorter.value.shape;
      padded.insert(padded.begin(), lacking, 1);
      solution.advise(op.line, say("fixes.same_rank", {{"name", shorten(scene.text(*shorter.expression), 60)},
                                                       {"shape", comma_list(padded)}}));
    }
    return solution;
  }
  for (std::size_t axis = 0; axis < left.size(); ++axis) {
    if (left[axis] != right[axis] && std::min(left[axis], right[axis]) > 1) {
      solution.advise(
          op.line, say("fixes.same_length", {{"axis", axis}, {"left", left[axis]}, {"right", right[axis]}}));
      return solution;
    }
  }
  return std::nullopt;
}

std::optional<Solution> check_reshape(const Scene& scene, const Expression& op) {
  const auto operands =
      op.is_call("reshape") ? scene.values.tensor_operands(op) : std::vector<const Expression*>();
  if (operands.empty()) {
    return std::nullopt;
  }
  const TensorValue from = Operand(scene, operands[0]).value;
  const TensorValue to = Operand(scene, &op).value;
  const std::int64_t have = graph::element_count(from.shape);
  const std::int64_t want = graph::element_count(to.shape);
  if (from.shape.empty() || to.shape.empty() || have == 0 || want == 0 || have == want) {
    return std::nullopt;
  }
  // Changes one axis, the last that will do.
  Shape legal{have};
  for (std::size_t axis = 0; axis < to.shape.size(); ++axis) {
    if (const std::int64_t others = want / to.shape[axis]; have % others == 0) {
      legal = to.shape;
      legal[axis] = have / others;
    }
  }
  const TextArgs args{{"line", op.line}, {"from", from.shape_text()}, {"to", to.shape_text()}, {"have", have},
                      {"want", want},    {"legal", comma_list(legal)}};
  Solution solution(scene);
  solution.state = say("fixes.reshape_size", args);
  solution.advise(op.line, say("fixes.reshape_to", args));
  solution.blame(op.line, say("fixes.reshapes"));
  solution.blame(from.line, say("fixes.defines", {{"name", shorten(scene.text(*operands[0]), 60)}}));
  return solution;
}

std::optional<Solution> check_write(const Scene& scene, const Expression& op) {
  const auto write = as_write(scene, op);
  if (!write) {
    return std::nullopt;
  }
  const Shape& source = write->source.value.shape;
  const Shape& target = write->target.value.shape;
  // An assemble may overhang, since only the valid shape is stored; an atomic write may not.
  for (std::size_t axis = 0;
       op.is_call("atomic_add") && source.size() == target.size() && axis < source.size(); ++axis) {
    const std::int64_t offset =
        axis < write->offsets.size() ? std::max<std::int64_t>(write->offsets[axis], 0) : 0;
    if (target[axis] > 0 && source[axis] > 0 && offset + source[axis] > target[axis]) {
      Solution solution = about(scene, op, write->source, write->target);
      solution.advise(write->target.value.line,
                      say("fixes.enlarge", {{"name", scene.text(*write->target.expression)},
                                            {"axis", axis},
                                            {"needed", offset + source[axis]},
                                            {"limit", target[axis]}}));
      return solution;
    }
  }
  return std::nullopt;
}

/// The mention of `name` from which an expression is computed, through any assignments between them.
const Expression* read_of(const Scene& scene, const Expression& expression, std::string_view name) {
  std::vector<const Expression*> pending{&expression};
  std::set<const Expression*> seen;
  while (!pending.empty()) {
    const Expression* next = pending.back();
    pending.pop_back();
    for (const Expression* part : next->flattened()) {
      if (part->kind == Kind::name && part->text == name) {
        return part;
      }
      const Expression* value =
          part->kind == Kind::name ? scene.script.definition(part->text, part->line) : nullptr;
      if (scene.values.tensor(value) && seen.insert(value).second) {
        pending.push_back(value);
      }
    }
  }
  return nullptr;
}

std::optional<Solution> solve_dtype(const Scene& scene) {
  const Dtype rejected = parse_dtype(scene.finding.fact("dtype"));
  for (const Expression* op : scene.suspects()) {
    if (auto solution =
            rejected == Dtype::unknown ? check_dtypes(scene, *op) : substitute_dtype(scene, *op, rejected)) {
      return solution;
    }
  }
  return std::nullopt;
}

std::optional<Solution> solve_shape(const Scene& scene) {
  for (const Expression* op : scene.suspects()) {
    for (const auto check : {check_reshape, check_write, check_broadcast}) {
      // Later versions broadcast across ranks, so only an error that says so counts against it.
      const bool applies = check != check_broadcast || scene.check == "broadcast";
      if (auto solution = applies ? check(scene, *op) : std::nullopt) {
        return solution;
      }
    }
  }
  return std::nullopt;
}

std::optional<Solution> solve_argument(const Scene& scene) {
  const int position = parse_integer(scene.finding.fact("position")).value_or(0) - 1;
  for (const python::Statement& def : scene.script.statements(scene.kernel)) {
    const Expression* parameter =
        def.keyword == "def" && scene.kernel != nullptr ? def.body.argument(position, "") : nullptr;
    if (parameter != nullptr && parameter->is_operation(":")) {
      const TextArgs args{{"line", parameter->line},
                          {"name", parameter->parts[0].text},
                          {"annotation", scene.text(parameter->parts[1])}};
      Solution solution(scene);
      solution.state = say("fixes.argument", args);
      solution.advise(parameter->line, say("fixes.match_annotation", args));
      solution.blame(parameter->line, say("fixes.defines", args));
      return solution;
    }
  }
  return std::nullopt;
}

std::optional<Solution> solve_cycle(const Scene& scene) {
  // A cycle that first shows inside a pass was not in the kernel as written.
  for (const Expression* op :
       scene.finding.pass.empty() ? scene.expressions() : std::vector<const Expression*>()) {
    const auto write = as_write(scene, *op);
    const std::string name = write ? scene.text(*write->target.expression) : "";
    if (const Expression* read = write ? read_of(scene, *write->source.expression, name) : nullptr) {
      const TextArgs args{{"name", name}, {"read", read->line}, {"write", op->line}};
      Solution solution(scene);
      solution.state = say("fixes.cycle", args);
      solution.advise(op->line, say("fixes.break_cycle", args));
      solution.blame(op->line, say("fixes.writes_back", args));
      solution.blame(read->line, say("fixes.reads", args));
      solution.blame(write->target.value.line, say("fixes.defines", args));
      return solution;
    }
  }
  return std::nullopt;
}

const Registration k_dtype_solver({"dtype", solve_dtype});
const Registration k_shape_solver({"shape", solve_shape, {"size", "broadcast"}, solve_shape});
const Registration k_argument_solver({"argument", solve_argument});
const Registration k_cycle_solver({"cycle", solve_cycle});

}  // namespace
}  // namespace ptodiag::analyse
