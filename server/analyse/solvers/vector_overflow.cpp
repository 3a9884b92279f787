#include "analyse/script/solver.hpp"
#include "analyse/solvers/tile_sizes.hpp"
#include "analyse/solvers/vector_model.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace ptodiag::analyse {
namespace {

using graph::Dtype;
using graph::element_count;
using graph::Shape;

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

/// AutoCast computes BF16 in FP32.
std::int64_t computed_bytes(Dtype dtype) {
  return dtype == Dtype::bf16 ? 4 : graph::bits_of(dtype) / 8;
}

/// The op whose tile does not fit. The line of a copy, or of an op that a pass adds, is only a neighbour's.
const Step* overflowing_op(const Scene& scene, const PrintedOp& printed) {
  const std::vector<const Step*> suspects = scene.suspect_steps();
  const std::set<const Step*> suspected(suspects.begin(), suspects.end());
  const auto likelihood = [&](const Step* op) {
    const Shape tile = cut_to(vector_tile_of(*op), tiled_shape(*op));
    return std::tuple(tile == printed.shape, suspected.contains(op) && core_of(*op) == Core::vector,
                      core_of(*op) == Core::vector, element_count(tile), scene.creates_opcode(*op));
  };
  std::vector<const Step*> ops = scene.steps();
  std::erase_if(ops, [](const Step* op) {
    return op->vector_tile.sizes.empty() || (op->tensors().empty() && core_of(*op) == Core::none);
  });
  const auto best = std::ranges::max_element(ops, {}, likelihood);
  return best == ops.end() ? nullptr : *best;
}

/// What the ops under one tile need of UB.
struct Demand {
  std::vector<const Step*> ops;  ///< Those whose operands are all known.
  Shape failing;                 ///< The tile, as the op that failed cuts it.
  std::int64_t element_bytes = 0;

  std::int64_t bytes(const Shape& tile) const {
    std::int64_t most = element_count(cut_to(tile, failing)) * element_bytes;
    for (const Step* op : ops) {
      const auto bytes_of = [&](const Value& tensor) {
        return element_count(cut_to(tile, tensor.shape)) * computed_bytes(parse_dtype(tensor.dtype));
      };
      std::int64_t sum = bytes_of(op->result);
      std::set<std::string> seen;
      for (const Value* operand : op->tensors()) {
        sum +=
            operand->origin.empty() || seen.insert(operand->origin[0].text).second ? bytes_of(*operand) : 0;
      }
      // These take their operands one at a time.
      most = std::max(most, op->name == "concat" || op->name == "cast" ? 0 : sum);
    }
    return most;
  }
};

/// From the largest that fits downwards. An axis that need not shrink keeps its size in `given`.
std::vector<Shape> smaller_tiles(const Shape& given, const Demand& demand, std::int64_t limit,
                                 const std::vector<std::size_t>& order, std::size_t count) {
  std::vector<Shape> tiles;
  Shape tile = demand.failing;
  const auto restored = [&] {
    Shape whole = tile;
    for (std::size_t axis = 0; axis < tile.size(); ++axis) {
      whole[axis] = tile[axis] == demand.failing[axis] && given[axis] > 0 ? given[axis] : tile[axis];
    }
    return whole;
  };
  while (tiles.size() < count && halve(tile, order, k_common_block)) {
    if (demand.bytes(restored()) <= limit) {
      tiles.push_back(restored());
    } else if (demand.bytes(tile) <= limit) {
      tiles.push_back(tile);
    }
  }
  return tiles;
}

/// Sizes that are plain settings give way before those that are lengths or formulas.
std::vector<Shape> tiles_to_try(const Scene& scene, const Value* sizes, const Shape& given,
                                const Demand& demand) {
  constexpr std::size_t k_steps = 4;
  constexpr std::size_t k_shortest_row = 256;
  const std::int64_t limit = scene.capacity("UB");
  std::vector<std::size_t> tunable = natural_order(given);
  std::erase_if(tunable, [&](std::size_t axis) {
    return sizes == nullptr || axis >= sizes->items.size() || !is_tunable(scene, sizes->items[axis]);
  });
  std::vector<Shape> tiles = smaller_tiles(given, demand, limit, tunable, k_steps);
  std::erase_if(tiles, [&](const Shape& tile) {
    return tunable.size() < given.size() && std::cmp_less(tile.back(), k_shortest_row) &&
           tile.back() < given.back();
  });
  for (const Shape& tile : smaller_tiles(given, demand, limit, natural_order(given), k_steps + 1)) {
    if (tiles.size() < k_steps + 2 && std::ranges::count(tiles, tile) == 0) {
      tiles.push_back(tile);
    }
  }
  return tiles;
}

std::optional<Solution> solve_vector_overflow(const Scene& scene) {
  const PrintedOp printed = printed_op(scene.messages());
  const Step* op = overflowing_op(scene, printed);
  const Step* setter = op != nullptr ? scene.call.step(op->vector_tile.setter) : nullptr;
  Shape given = op != nullptr ? vector_tile_of(*op) : Shape();
  Demand demand{.failing = op != nullptr ? cut_to(given, tiled_shape(*op)) : given};
  if (given.empty() || element_count(demand.failing) == 0) {
    given = demand.failing = printed.shape;
  } else if (given.size() == printed.shape.size()) {
    demand.failing = cut_to(demand.failing, printed.shape);
  }
  const std::int64_t needed = parse_integer<std::int64_t>(scene.finding.fact("needed")).value_or(0);
  if (given.empty() || element_count(demand.failing) == 0 || needed <= scene.capacity("UB")) {
    return std::nullopt;
  }

  // Later ops under the same tile may be wider than the one that failed.
  const std::vector<const Step*> ops =
      setter != nullptr ? ops_under(scene, *setter) : std::vector<const Step*>();
  std::int64_t width = std::max(graph::bits_of(printed.dtype) / 8, printed.opcode.empty() ? 4 : 1);
  for (const Step* other : ops) {
    width = std::max(width, computed_bytes(parse_dtype(other->result.dtype)));
  }
  demand.element_bytes = (needed - 1) / element_count(demand.failing) + 1;
  // An op that needs far more than its tiles account for does not follow the tile.
  if (!scene.is_live && demand.element_bytes > 8 * k_tiles_per_op * width) {
    return std::nullopt;
  }
  if (scene.is_live) {
    demand.ops = ops;
  } else {
    demand.element_bytes = std::max(demand.element_bytes, k_tiles_per_op * width);
  }

  const Value* sizes = setter != nullptr ? setter->argument("shapes") : nullptr;
  const Extent at = op != nullptr ? op->at : Extent();
  const Extent set_at = setter != nullptr ? setter->at : Extent();
  std::optional<Solution> solution;
  for (const Shape& tile : tiles_to_try(scene, sizes, given, demand)) {
    const TextArgs args{{"tile", graph::shape_text(demand.failing)},
                        {"setter", scene.line_name(set_at)},
                        {"line", scene.line_name(at)},
                        {"written", name_of(Dtype::bf16)},
                        {"dtype", name_of(printed.dtype)},
                        {"opcode", printed.opcode.empty() ? say("fixes.the_op") : printed.opcode},
                        {"needed", needed},
                        {"limit", scene.capacity("UB")},
                        {"call", vector_setter_text(scene, tile, set_at.file)},
                        {"bytes", demand.bytes(tile)}};
    const bool is_first = !solution;
    Change& change = is_first ? solution.emplace(scene) : solution->alternatives.emplace_back(scene);
    change.advise(set_at.place(), say("fixes.smaller_vector_tile", args));
    if (sizes == nullptr) {
      break;
    }
    const std::vector<Place> changed = write_sizes(scene, *setter, *sizes, tile, change);
    if (is_first) {
      const bool is_widened = op->result.dtype == "BF16" && printed.dtype == Dtype::fp32;
      solution->state = say(is_widened ? "fixes.vector_overflow_widened" : "fixes.vector_overflow", args);
      blame_tile(changed, *setter, say("fixes.sets_vector_tile"), *solution);
      solution->blame(at.place(), say("fixes.overflows"));
    }
  }
  return solution;
}

const Registration k_vector_overflow_solver({"vector-overflow", solve_vector_overflow});

}  // namespace
}  // namespace ptodiag::analyse
