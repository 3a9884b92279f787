#include "analyse/solvers/matmul_repairs.hpp"
#include "analyse/solvers/tile_sizes.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::analyse {
namespace {

using graph::Shape;

constexpr std::array k_cube_axes{Matmul::m, Matmul::k, Matmul::n};

/// Axes that share a definition take the smallest of their sizes.
CubeTile with_shared_sizes(const Scene& scene, const Matmul& matmul, CubeTile tile) {
  for (const Matmul::Axis axis : k_cube_axes) {
    for (const Matmul::Axis other : k_cube_axes) {
      const Value* own = matmul.sizes(axis);
      const Value* others = matmul.sizes(other);
      if (own != nullptr && others != nullptr && !own->items.empty() && !others->items.empty() &&
          matmul.tile.at(axis) == matmul.tile.at(other) && follows(scene, own->items[0], others->items[0]) &&
          (tile.at(axis) == matmul.tile.at(axis) ||
           (tile.at(other) != matmul.tile.at(other) && tile.at(other) < tile.at(axis)))) {
        tile.at(axis) = tile.at(other);
      }
    }
  }
  return tile;
}

/// Returns the definitions that it changes.
std::vector<Place> write_cube_tile(const Scene& scene, const Matmul& matmul, const CubeTile& tile,
                                   Change& change) {
  std::vector<std::string> lists;
  std::vector<Text> changes;
  std::vector<Matmul::Axis> changed_axes;
  for (const Matmul::Axis axis : k_cube_axes) {
    lists.push_back("[" + comma_list(tile.at(axis)) + "]");
    if (!std::ranges::equal(matmul.tile.at(axis), tile.at(axis),
                            [](auto given, auto legal) { return given == legal || given == k_unknown; })) {
      changes.emplace_back(std::string(1, std::string_view("mkn")[axis]) + "=" + lists.back());
      changed_axes.push_back(axis);
    }
  }
  const Step* at = matmul.setter != nullptr ? matmul.setter : matmul.call;
  const std::string call =
      scene.api("set_cube_tile_shapes", place_of(at).file) + "(" + join(lists, ", ") + ")";
  if (matmul.setter == nullptr && (matmul.tile[Matmul::k][0] == 0 || (scene.is_live && at != nullptr))) {
    change.advise(place_of(at), say("matmul.insert_tile", {{"call", call}}));
    change.insert_before(at != nullptr ? at->statement : Extent(), call);
    return {};
  }
  const bool is_whole =
      std::ranges::all_of(matmul.tile, [](const Shape& sizes) { return std::ranges::min(sizes) >= 0; });
  change.advise(place_of(matmul.setter), is_whole
                                             ? say("matmul.write_tile", {{"call", call}})
                                             : say("matmul.change_tile", {{"changes", list_of(changes)}}));
  std::vector<Place> places;
  for (const Matmul::Axis axis : changed_axes) {
    const Value* list = matmul.sizes(axis);
    Shape wanted = tile.at(axis);
    if (list == nullptr) {
      change.give_up_edits();
      continue;
    }
    for (std::size_t level = 0; level < wanted.size(); ++level) {
      const Shape& given = matmul.tile.at(axis);
      const bool keeps_ratio = level > 0 && wanted[level] * given[0] == given[level] * wanted[0];
      if (given[level] == k_unknown || (keeps_ratio && matmul.is_tied(scene, axis, level))) {
        wanted[level] = k_unknown;
      }
    }
    std::ranges::move(write_sizes(scene, *matmul.setter, *list, wanted, change), std::back_inserter(places));
  }
  return places;
}

}  // namespace

void change_cube_tile(const Scene& scene, const Matmul& matmul, int share, Solution& solution) {
  constexpr int k_smallest_share = 16;
  std::vector<CubeTile> tiles;
  for (; share <= k_smallest_share; share *= 2) {
    const CubeTile tile = with_shared_sizes(scene, matmul, nearest_legal_tile(scene, matmul, share));
    if (tiles.empty()) {
      const std::vector<Place> changed = write_cube_tile(scene, matmul, tile, solution);
      if (matmul.setter != nullptr) {
        blame_tile(changed, *matmul.setter, say("matmul.sets_tile"), solution);
      }
    } else if (tile != tiles.back()) {
      write_cube_tile(scene, matmul, tile, solution.alternatives.emplace_back(scene));
    }
    tiles.push_back(tile);
  }
}

}  // namespace ptodiag::analyse
