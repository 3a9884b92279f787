#include "analyse/script/solver.hpp"
#include "analyse/solvers/tile_sizes.hpp"
#include "analyse/solvers/vector_model.hpp"
#include "knowledge/passes.hpp"
#include "support/pattern.hpp"

#include <algorithm>
#include <span>

namespace ptodiag::analyse {
namespace {

using graph::Shape;

/// An op whose tile is unset, of another rank, empty or not aligned.
struct WrongTile {
  const Step* op = nullptr;
  const Step* setter = nullptr;  ///< Null when the kernel has none.
  Shape shape;
  Shape given;
  std::int64_t block = 0;  ///< What the tile's last axis must be a multiple of.
  std::string_view message;
};

std::int64_t block_of(const Step& op) {
  const std::vector<const Value*> tensors = op.tensors();
  return graph::elements_per_block(parse_dtype((tensors.empty() ? op.result : *tensors[0]).dtype))
      .value_or(k_common_block);
}

class TileChecker {
public:
  explicit TileChecker(const Scene& scene)
      : m_scene(scene),
        m_may_hide_setter(scene.check != "unset" && scene.check != "empty" && scene.calls_unseen_code()) {
    static const Pattern rank(R"((?:output shape size|Tensor dims:) ([1-8])\b)");
    static const Pattern block(R"((?:multiple of|divisible by|need to) ([1-9]\d?)\b)");
    if (const auto stated = rank.search(scene.finding.message)) {
      m_stated_shape.assign(stated->integer(1), k_unknown);
    }
    if (const auto stated = block.search(scene.finding.message)) {
      m_stated_block = stated->integer(1);
    }
  }

  /// Where branches leave several tiles possible, an op whose tile is wrong in all of them comes first.
  std::optional<WrongTile> first_wrong(const std::vector<const Step*>& ops, bool needs_all_branches) const {
    std::optional<WrongTile> in_some_branch;
    for (auto first = ops.begin(); first != ops.end();) {
      const auto end = std::find_if(
          first + 1, ops.end(), [&](const Step* op) { return m_scene.is_live || op->at != (*first)->at; });
      if (std::all_of(first, end, [&](const Step* op) { return check(*op).has_value(); })) {
        return check(**first);
      }
      for (; first != end; ++first) {
        in_some_branch = in_some_branch ? in_some_branch : check(**first);
      }
    }
    return needs_all_branches ? std::nullopt : in_some_branch;
  }

private:
  std::optional<WrongTile> check(const Step& op) const {
    if (core_of(op) != Core::vector) {
      return std::nullopt;
    }
    WrongTile wrong{&op, m_scene.call.step(op.vector_tile.setter), tiled_shape(op), vector_tile_of(op),
                    std::max(block_of(op), m_stated_block)};
    const Shape& given = wrong.given;
    wrong.shape = wrong.shape.empty() ? m_stated_shape : wrong.shape;
    if (!m_scene.is_live && m_scene.check == "unset" && op.at.line == m_scene.place.line &&
        std::ranges::count(given, 0) == 0) {
      wrong.setter = nullptr;  // It lies in a block that had ended, or that did not run.
      wrong.given.clear();
    }
    if (wrong.shape.empty() ||
        (given.empty() && !m_scene.is_live && (wrong.setter != nullptr || m_may_hide_setter))) {
      return std::nullopt;
    }
    // Most ops accept a longer tile, or an unaligned one, so those count only when the error is about them.
    if (given.empty()) {
      wrong.message = "fixes.vector_unset";
    } else if (given.size() < wrong.shape.size() ||
               (given.size() > wrong.shape.size() && m_scene.check == "rank")) {
      wrong.message = "fixes.vector_rank";
    } else if (std::ranges::any_of(given,
                                   [&](auto size) { return size == 0 || (size < 0 && m_scene.is_live); })) {
      wrong.message = "fixes.vector_zero";
    } else if (m_scene.check == "alignment" && given.back() > 0 && given.back() % wrong.block != 0) {
      wrong.message = "fixes.vector_unaligned";
    }
    return wrong.message.empty() ? std::nullopt : std::optional(wrong);
  }

  const Scene& m_scene;
  bool m_may_hide_setter;
  Shape m_stated_shape;
  std::int64_t m_stated_block = 0;
};

/// A step's call and statement at each depth of helpers, from the kernel inwards.
std::vector<std::pair<Extent, Extent>> path_to(const Step& step) {
  std::vector<std::pair<Extent, Extent>> path{{step.at, step.statement}};
  for (std::size_t level = 0; level < step.caller_statements.size(); ++level) {
    path.emplace(path.begin(), step.callers[level], step.caller_statements[level]);
  }
  return path;
}

/// Sets a tile for `op` and what follows it: before the outermost statement in which `op` comes first, so
/// that helpers stay general. Where its own statement computes before it, that part moves out into a
/// variable.
void insert_tile(const Scene& scene, const Step& op, const Shape& tile, Change& change) {
  const auto path = path_to(op);
  std::size_t depth = 0;
  bool shares_statement = false;
  for (const Step& earlier : std::span(scene.call.steps.data(), &op)) {
    const auto other = path_to(earlier);
    const bool computes = core_of(earlier) == Core::vector && earlier.at != op.at;
    const bool matters = computes || earlier.name == "reshape" || earlier.name == "set_vec_tile_shapes";
    for (std::size_t level = 0; matters && level < std::min(path.size(), other.size()); ++level) {
      if (other[level].second != path[level].second) {
        break;
      }
      shares_statement =
          shares_statement || (level + 1 == path.size() && earlier.name != "reshape" && earlier.at != op.at);
      depth = std::max(depth, std::min(level + 1, path.size() - 1));
      if (other[level].first != path[level].first) {
        break;
      }
    }
  }
  const Extent& statement = path[depth].second;
  const std::string call = vector_setter_text(scene, tile, statement.file);
  change.advise(statement.place(), say("fixes.insert", {{"call", call}}));
  int count = 0;
  for (const Value* operand : shares_statement ? op.tensors() : std::vector<const Value*>()) {
    static const Pattern name(R"(\A\w+\z)");
    if (!operand->origin.empty() && !name.found_in(operand->origin[0].text)) {
      std::string variable = op.name + "_input" + (count++ > 0 ? std::to_string(count) : "");
      while (scene.sources.file(statement.file).mentions(variable)) {
        variable += '_';
      }
      const std::string value = scene.text(*operand);
      change.insert_before(
          statement,
          variable + " = " +
              (operand->origin[0].line == operand->origin[0].end_line ? value : "(" + value + ")"));
      change.replace(operand->origin[0], variable);
    }
  }
  change.insert_before(statement, call);
}

/// Inserts the tile, and another at each later op under the old one at which the rank changes again.
void insert_tiles(const Scene& scene, const WrongTile& wrong, const Shape& tile, Change& change) {
  constexpr int k_most = 8;
  insert_tile(scene, *wrong.op, tile, change);
  const Step* last = wrong.op;
  std::size_t rank = tile.size();
  int count = 0;
  for (const Step& later : std::span(wrong.op + 1, scene.call.steps.data() + scene.call.steps.size())) {
    const Shape shape = core_of(later) == Core::vector ? tiled_shape(later) : Shape();
    if (later.vector_tile.setter == wrong.op->vector_tile.setter && !shape.empty() && shape.size() != rank &&
        later.statement != last->statement && (shape.size() > rank || shape.size() == wrong.given.size()) &&
        count++ < k_most) {
      insert_tile(
          scene, later,
          shape.size() == wrong.given.size() ? wrong.given : tile_for(scene, shape, {}, block_of(later)),
          change);
      rank = shape.size();
      last = &later;
    }
  }
}

/// Best first: the nearest legal one, one that suits every dtype, whole rows, and a smaller one.
std::vector<Shape> legal_tiles(const Scene& scene, const WrongTile& wrong) {
  Shape wish = wrong.given.size() == wrong.shape.size() ? wrong.given : cut_to(wrong.given, wrong.shape);
  std::vector<Shape> tiles{tile_for(scene, wrong.shape, wish, wrong.block),
                           tile_for(scene, wrong.shape, wish, std::max(wrong.block, k_common_block))};
  if (!wish.empty()) {
    wish.back() = 0;
  }
  tiles.push_back(tile_for(scene, wrong.shape, wish, wrong.block));
  tiles.push_back(tiles[0]);
  halve(tiles.back(), natural_order(tiles.back()), wrong.block);
  std::vector<Shape> distinct;
  for (const Shape& tile : tiles) {
    if (std::ranges::count(distinct, tile) == 0) {
      distinct.push_back(tile);
    }
  }
  return distinct;
}

/// Whether the tile can take another rank where it is defined: nothing else relies on the one that it has.
bool may_change_rank(const Scene& scene, const WrongTile& wrong, const Value& sizes) {
  const auto suits = [&](const Step* op) {
    const std::size_t rank = tiled_shape(*op).size();
    return op->at != wrong.op->at &&
           (rank == 0 ? op < wrong.op && op->statement != wrong.op->statement : rank == wrong.given.size());
  };
  return std::ranges::none_of(ops_under(scene, *wrong.setter), suits) &&
         std::ranges::none_of(sizes.items, [](const Value& size) { return size.origin.empty(); }) &&
         (sizes.origin.empty() || definition_of(scene, sizes) == &sizes.origin.back());
}

Solution mend(const Scene& scene, const WrongTile& wrong) {
  const Value* sizes = wrong.setter != nullptr ? wrong.setter->argument("shapes") : nullptr;
  const bool keeps_rank = wrong.given.size() == wrong.shape.size();
  const bool rewrites =
      sizes != nullptr && !sizes->items.empty() && (keeps_rank || may_change_rank(scene, wrong, *sizes));
  const std::vector<Shape> tiles = legal_tiles(scene, wrong);

  Solution solution(scene);
  std::vector<Place> changed;
  for (const Shape& tile : tiles) {
    const bool is_first = &tile == tiles.data();
    Change& change = is_first ? solution : solution.alternatives.emplace_back(scene);
    if (rewrites) {
      const Extent& at = wrong.setter->at;
      change.advise(at.place(), say("fixes.write", {{"call", vector_setter_text(scene, tile, at.file)}}));
      const std::vector<Place> places = write_sizes(scene, *wrong.setter, *sizes, tile, change);
      changed = is_first ? places : changed;
    } else {
      insert_tiles(scene, wrong, tile, change);
    }
  }
  if (rewrites) {  // Other kernels may need the definition as it is.
    insert_tiles(scene, wrong, tiles[0], solution.alternatives.emplace_back(scene));
  }
  solution.state =
      say(wrong.message, {{"line", scene.line_name(wrong.op->at)},
                          {"shape", "[" + comma_list(wrong.shape) + "]"},
                          {"given", comma_list(wrong.given)},
                          {"setter", wrong.setter != nullptr ? scene.line_name(wrong.setter->at) : "?"},
                          {"block", wrong.block}});
  if (wrong.setter != nullptr) {
    blame_tile(changed, *wrong.setter, say("fixes.sets_vector_tile"), solution);
  }
  solution.blame(wrong.op->at.place(), say("fixes.needs_tile"));
  return solution;
}

std::optional<Solution> solve_vector_tile(const Scene& scene) {
  const TileChecker checker(scene);
  // A tile that was never set may show first on a copy that PyPTO adds, far from the op that needs it.
  for (const auto& ops : {scene.suspect_steps(), scene.steps()}) {
    auto wrong = checker.first_wrong(ops, false);
    if (!wrong) {
      continue;
    }
    // The new tile has to start at the first op that needs it, whichever a pass came to first.
    std::vector<const Step*> alike = scene.steps();
    std::erase_if(alike, [&](const Step* op) {
      return !scene.is_live || op->vector_tile.setter != wrong->op->vector_tile.setter ||
             (op != wrong->op &&
              (scene.check == "alignment" ||
               (scene.call.failure && scene.call.failure->step >= 0 && !wrong->given.empty())));
    });
    return mend(scene, checker.first_wrong(alike, false).value_or(*wrong));
  }
  return std::nullopt;
}

std::optional<Solution> audit_vector_tile(const Scene& scene) {
  // ExpandFunction, the last pass on the tensor graph, lets no such tile through.
  const knowledge::Pass* pass = knowledge::find_pass(scene.finding.pass);
  const bool is_expanded = pass != nullptr && pass->stage != knowledge::Stage::tensor_graph;
  const auto wrong = is_expanded || scene.calls_unseen_code()
                         ? std::nullopt
                         : TileChecker(scene).first_wrong(scene.steps(), true);
  return wrong ? std::optional(mend(scene, *wrong)) : std::nullopt;
}

const Registration k_vector_tile_solver(
    {"vector-tile", solve_vector_tile, {"alignment", "rank", "empty", "unset"}, audit_vector_tile});

}  // namespace
}  // namespace ptodiag::analyse
