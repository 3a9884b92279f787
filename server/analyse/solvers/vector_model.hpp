#pragma once

#include "analyse/script/solution.hpp"

namespace ptodiag::analyse {

/// A length that is aligned for every dtype of a byte or more.
constexpr std::int64_t k_common_block = 32;
/// Two inputs and an output: what a tile must allow for when the ops under it are not known.
constexpr std::int64_t k_tiles_per_op = 3;

/// The vector tile in force; empty when there is none.
graph::Shape vector_tile_of(const Step& op);

/// What a vector op's tile cuts up: its operands and its result, broadcast. Empty when even the rank is
/// unknown.
graph::Shape tiled_shape(const Step& op);

/// A tile as it is cut to a tensor, whose last axes it goes with.
graph::Shape cut_to(graph::Shape tile, const graph::Shape& shape);

/// The vector ops under the tile that `setter` sets, or under another that has the same definition.
std::vector<const Step*> ops_under(const Scene& scene, const Step& setter);

/// A legal tile for a tensor, which keeps the lengths of `given` (aligned at the last axis) that are usable.
graph::Shape tile_for(const Scene& scene, const graph::Shape& shape, const graph::Shape& given,
                      std::int64_t block);

/// Halves the first axis of `order` that can be. The last axis stays a multiple of `block`.
bool halve(graph::Shape& tile, const std::vector<std::size_t>& order, std::int64_t block);

/// Outermost first, which keeps rows whole and copies contiguous for longest.
std::vector<std::size_t> natural_order(const graph::Shape& tile);

/// "pypto.set_vec_tile_shapes(8, 64)", as `file` would write it.
std::string vector_setter_text(const Scene& scene, const graph::Shape& tile, const std::string& file);

}  // namespace ptodiag::analyse
