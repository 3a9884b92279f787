#include "analyse/script/solver.hpp"
#include "analyse/solvers/casts.hpp"
#include "knowledge/passes.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <tuple>

namespace ptodiag::analyse {
namespace {

using graph::Dtype;
using graph::element_count;
using graph::Shape;

constexpr std::string_view k_setter = "set_vec_tile_shapes";
/// A length that is aligned for every dtype of a byte or more.
constexpr std::int64_t k_common_block = 32;
/// Two inputs and an output: what the tile must allow for, whichever op happened to fail first.
constexpr std::int64_t k_tiles_per_op = 3;
constexpr std::int64_t k_fp32_bytes = 4;

/// Halves the outermost axis that can be, which keeps rows whole and copies contiguous for longest.
Shape shrunk(Shape tile, std::int64_t max_elements, std::int64_t block) {
  for (std::int64_t& length : tile) {
    const std::int64_t step = &length == &tile.back() ? block : 1;
    while (length > step && element_count(tile) > max_elements) {
      length = graph::padded_to(length / 2, step);
    }
  }
  return tile;
}

/// A legal tile for a tensor, which keeps the lengths of `given` (aligned at the last axis) that are usable.
Shape tile_for(const Scene& scene, const TensorValue& tensor, const Shape& given, std::int64_t block) {
  Shape tile = tensor.shape;
  for (std::size_t back = 1; back <= tile.size(); ++back) {
    std::int64_t& length = tile[tile.size() - back];
    const std::int64_t wish = back <= given.size() ? given[given.size() - back] : 0;
    length = wish > 0 ? wish : length > 0 ? length : k_common_block;
  }
  tile.back() = graph::padded_to(tile.back(), block);
  return shrunk(tile, scene.capacity("UB") / (k_tiles_per_op * k_fp32_bytes), block);
}

std::string call_text(const Scene& scene, const Shape& tile) {
  return scene.api(k_setter) + "(" + comma_list(tile) + ")";
}

/// Changes only the arguments that differ, so that named constants stay.
void rewrite(const Scene& scene, const Expression& setter, const Shape& tile, Solution& solution) {
  const Shape given = scene.values.integer_arguments(setter);
  if (given.size() != tile.size() || setter.arguments().size() != tile.size()) {
    solution.replace({setter.parts[0].span.end, setter.span.end}, "(" + comma_list(tile) + ")");
    return;
  }
  for (std::size_t axis = 0; axis < tile.size(); ++axis) {
    if (given[axis] != tile[axis]) {
      solution.replace(setter.arguments()[axis].span, std::to_string(tile[axis]));
    }
  }
}

/// The calls that may have set the tile in force at `line`.
std::vector<const Expression*> setters_at(const Scene& scene, int line) {
  std::vector<const Expression*> setters = scene.script.settings_at(k_setter, line);
  std::erase_if(setters, [](const Expression* use) { return use->kind != Expression::Kind::call; });
  return setters;
}

bool is_under(const Scene& scene, const Expression& op, const Expression* setter) {
  return std::ranges::count(setters_at(scene, op.line), setter) > 0;
}

/// Whether an op for which no setter was found may have a tile all the same.
bool may_hide_setter(const Scene& scene) {
  return scene.check != "unset" && scene.check != "empty" && scene.calls_unseen_code();
}

bool is_vector_op(const Scene& scene, const Expression* expression) {
  return scene.values.described(expression).core == Core::vector;
}

/// What a vector op's tile cuts up: its operand of the highest rank, else its result.
TensorValue tiled_tensor(const Scene& scene, const Expression& op) {
  TensorValue widest;
  std::vector<const Expression*> candidates = scene.values.tensor_operands(op);
  candidates.push_back(&op);
  for (const Expression* candidate : candidates) {
    const TensorValue value = scene.values.described(candidate);
    widest = value.shape.size() > widest.shape.size() ? value : widest;
  }
  static const Pattern stated_rank(R"((?:output shape size|Tensor dims:) ([1-8])\b)");
  if (const auto rank = stated_rank.search(scene.finding.message); rank && widest.shape.empty()) {
    widest.shape.assign(rank->integer(1), k_unknown);
  }
  return widest;
}

/// `setter` is null when there is none.
std::optional<Solution> check_tile(const Scene& scene, const Expression& op, const Expression* setter) {
  const TensorValue tensor = tiled_tensor(scene, op);

  const Shape given = setter != nullptr ? scene.values.integer_arguments(*setter) : Shape();
  if (scene.check == "unset" && op.line == scene.line && std::ranges::count(given, 0) == 0) {
    setter = nullptr;  // It lies in a block that had ended, or that did not run.
  }
  if (tensor.shape.empty() || (setter != nullptr ? given.empty() : may_hide_setter(scene))) {
    return std::nullopt;
  }
  static const Pattern stated_block(R"((?:multiple of|divisible by|need to) ([1-9]\d?)\b)");
  const auto stated = stated_block.search(scene.finding.message);
  const std::int64_t block = std::max<std::int64_t>(
      graph::elements_per_block(tensor.dtype).value_or(k_common_block), stated ? stated->integer(1) : 0);
  const Shape tile = tile_for(scene, tensor, given, block);
  const TextArgs args{{"line", op.line},
                      {"shape", tensor.shape_text()},
                      {"given", comma_list(given)},
                      {"setter", setter != nullptr ? setter->line : 0},
                      {"block", block},
                      {"call", call_text(scene, tile)}};

  // Most ops accept a longer tile, or an unaligned one, so those count only when the error is about them.
  Solution solution(scene);
  if (setter == nullptr) {
    solution.state = say("fixes.vector_unset", args);
  } else if (given.size() < tensor.shape.size() ||
             (given.size() > tensor.shape.size() && scene.check == "rank")) {
    solution.state = say("fixes.vector_rank", args);
  } else if (std::ranges::count(given, 0) > 0) {
    solution.state = say("fixes.vector_zero", args);
  } else if (scene.check == "alignment" && given.back() > 0 && given.back() % block != 0) {
    solution.state = say("fixes.vector_unaligned", args);
  } else {
    return std::nullopt;
  }

  const std::vector<const Expression*> all = scene.expressions();
  const bool suits_earlier_ops =
      given.size() != tile.size() &&
      std::any_of(all.begin(), std::ranges::find(all, &op), [&](const Expression* other) {
        return other->line != op.line && is_vector_op(scene, other) && is_under(scene, *other, setter);
      });
  if (setter == nullptr || suits_earlier_ops) {
    solution.advise(op.line, say("fixes.insert", args));
    solution.insert_before(op.line, call_text(scene, tile));
  } else {
    solution.advise(setter->line, say("fixes.write", args));
    rewrite(scene, *setter, tile, solution);
  }
  solution.blame(setter != nullptr ? setter->line : 0, say("fixes.sets_vector_tile"));
  solution.blame(op.line, say("fixes.needs_tile"));
  return solution;
}

/// Under how many of the setters that branches leave possible an op's tile must be wrong.
enum class Branches { all, any };

std::optional<Solution> first_wrong_tile(const Scene& scene, const std::vector<const Expression*>& ops,
                                         Branches branches) {
  for (const Expression* op : ops) {
    if (!is_vector_op(scene, op)) {
      continue;
    }
    std::vector<const Expression*> setters = setters_at(scene, op->line);
    if (setters.empty()) {
      setters.push_back(nullptr);
    }
    std::vector<Solution> solutions;
    for (const Expression* setter : setters) {
      if (const auto solution = check_tile(scene, *op, setter)) {
        solutions.push_back(*solution);
      }
    }
    if (solutions.size() >= (branches == Branches::all ? setters.size() : 1)) {
      return solutions[0];
    }
  }
  return std::nullopt;
}

/// The op that the scheduler prints after an overflow: "op: MUL[10025] | inputs: { ... <128 x 256 x
/// DT_FP32>".
struct PrintedOp {
  std::string opcode;
  Shape shape;  ///< The longest that any operand has, axis by axis.
  Dtype dtype = Dtype::unknown;
};

PrintedOp printed_op(const std::string& messages) {
  static const Pattern op_line(R"(op: (\w+)\[\d+\] \| (inputs:.*)(outputs:.*))");
  static const Pattern operand(R"(<((?:\d{1,9} ?x ?)+)(DT_\w+))");
  static const Pattern number(R"(\d+)");
  const auto line = op_line.search(messages);
  if (!line) {
    return {};
  }
  PrintedOp op{.opcode = line->str(1)};
  // A copy's input lies in global memory, and is not a tile.
  const std::string operands = line->str(3) + (op.opcode == "COPY_IN" ? "" : line->str(2));
  for (const Match& match : operand.search_all(operands)) {
    const std::vector<Match> lengths = number.search_all(match[1]);
    op.shape.resize(op.shape.empty() ? lengths.size() : op.shape.size());
    for (std::size_t axis = 0; axis < lengths.size() && lengths.size() == op.shape.size(); ++axis) {
      op.shape[axis] = std::max(op.shape[axis], lengths[axis].integer64(0));
    }
    const Dtype dtype = parse_dtype(match[2]);
    op.dtype = graph::bits_of(dtype) > graph::bits_of(op.dtype) ? dtype : op.dtype;
  }
  return op;
}

std::optional<Solution> solve_vector_tile(const Scene& scene) {
  // A tile that was never set may show first on a copy that PyPTO adds, far from the op that needs it.
  for (const auto& ops : {scene.suspects(), scene.expressions()}) {
    for (const Branches branches : {Branches::all, Branches::any}) {
      if (auto solution = first_wrong_tile(scene, ops, branches)) {
        return solution;
      }
    }
  }
  return std::nullopt;
}

std::optional<Solution> audit_vector_tile(const Scene& scene) {
  // ExpandFunction, the last pass on the tensor graph, lets no such tile through.
  const knowledge::Pass* pass = knowledge::find_pass(scene.finding.pass);
  const bool is_expanded = pass != nullptr && pass->stage != knowledge::Stage::tensor_graph;
  return is_expanded || scene.calls_unseen_code()
             ? std::nullopt
             : first_wrong_tile(scene, scene.expressions(), Branches::all);
}

std::optional<Solution> solve_vector_overflow(const Scene& scene) {
  const PrintedOp printed = printed_op(scene.messages());
  // Of the ops that may have failed, the one with the largest tile.
  const Expression* op = nullptr;
  const Expression* setter = nullptr;
  Shape tile;
  for (const Expression* suspect : scene.suspects()) {
    if (!scene.values.tensor(suspect) && scene.line == 0) {
      continue;
    }
    for (const Expression* candidate : setters_at(scene, suspect->line)) {
      const Shape given = scene.values.integer_arguments(*candidate);
      if (setter == nullptr || element_count(given) > element_count(tile)) {
        std::tie(op, setter, tile) = std::tuple(suspect, candidate, given);
      }
    }
  }
  // A tile is cut to its tensor, and the script may leave lengths open.
  if (tile.empty() || element_count(tile) == 0) {
    tile = printed.shape;
  } else if (tile.size() == printed.shape.size()) {
    std::ranges::transform(tile, printed.shape, tile.begin(), [](auto a, auto b) { return std::min(a, b); });
  }
  const std::int64_t needed = parse_integer<std::int64_t>(scene.finding.fact("needed")).value_or(0);
  const std::int64_t limit = scene.capacity("UB");
  if (tile.empty() || element_count(tile) == 0 || needed <= limit) {
    return std::nullopt;
  }

  // Later ops under the same tile may be wider than the one that failed, and AutoCast computes BF16 in FP32.
  Dtype written = Dtype::unknown;
  std::int64_t width = std::max(graph::bits_of(printed.dtype) / 8, printed.opcode.empty() ? 4 : 1);
  for (const Expression* expression : scene.expressions()) {
    const TensorValue value = scene.values.described(expression);
    if (value.core == Core::vector && is_under(scene, *expression, setter)) {
      width = std::max<std::int64_t>(width, value.dtype == Dtype::bf16 ? 4 : graph::bits_of(value.dtype) / 8);
      written = written == Dtype::unknown && expression->line == op->line ? value.dtype : written;
    }
  }
  const std::int64_t element_bytes = std::max(k_tiles_per_op * width, (needed - 1) / element_count(tile) + 1);
  const Shape smaller = shrunk(tile, limit / element_bytes, k_common_block);
  // An op that needs far more than its tiles account for does not follow the tile.
  if (element_bytes > 8 * k_tiles_per_op * width || smaller == tile) {
    return std::nullopt;
  }

  Solution solution(scene);
  const TextArgs args{{"tile", graph::shape_text(tile)},
                      {"setter", setter != nullptr ? setter->line : 0},
                      {"line", op != nullptr ? op->line : 0},
                      {"written", name_of(written)},
                      {"dtype", name_of(printed.dtype)},
                      {"opcode", printed.opcode.empty() ? say("fixes.the_op") : printed.opcode},
                      {"needed", needed},
                      {"limit", limit},
                      {"call", call_text(scene, smaller)},
                      {"bytes", element_count(smaller) * element_bytes}};
  solution.advise(setter != nullptr ? setter->line : 0, say("fixes.smaller_vector_tile", args));
  if (setter != nullptr) {
    const bool is_widened = written == Dtype::bf16 && printed.dtype == Dtype::fp32;
    solution.state = say(is_widened ? "fixes.vector_overflow_widened" : "fixes.vector_overflow", args);
    solution.blame(setter->line, say("fixes.sets_vector_tile"));
    solution.blame(op->line, say("fixes.overflows"));
    rewrite(scene, *setter, smaller, solution);
  }
  return solution;
}

const Registration k_vector_tile_solver(
    {"vector-tile", solve_vector_tile, {"alignment", "rank", "empty", "unset"}, audit_vector_tile});
const Registration k_vector_overflow_solver({"vector-overflow", solve_vector_overflow});

}  // namespace

void cast_operand(const Scene& scene, const Expression& operand, Dtype from, Dtype to, Solution& solution) {
  const std::vector<Dtype> route = operand.is_unpacking() ? std::vector<Dtype>() : cast_route(from, to);
  std::string cast = scene.text(operand);
  if (route.empty()) {
    solution.advise(operand.line, say("fixes.substitute_dtype",
                                      {{"names", shorten(cast, 60)}, {"substitute", scene.api(to)}}));
    return;
  }
  for (const Dtype step : route) {
    cast = fmt::format("{}({}, {})", scene.api("cast"), cast, scene.api(step));
  }
  solution.advise(operand.line, say("fixes.write", {{"call", cast}}));
  solution.replace(operand.span, cast);
  const TensorValue tensor = scene.values.described(&operand);
  if (setters_at(scene, operand.line).empty() && !tensor.shape.empty()) {
    const std::string call = call_text(scene, tile_for(scene, tensor, {}, k_common_block));
    solution.advise(operand.line, say("fixes.insert", {{"call", call}}));
    solution.insert_before(operand.line, call);
  }
}

}  // namespace ptodiag::analyse
