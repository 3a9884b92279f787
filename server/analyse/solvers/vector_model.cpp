#include "analyse/solvers/vector_model.hpp"

#include <algorithm>
#include <numeric>

namespace ptodiag::analyse {

using graph::Shape;

Shape vector_tile_of(const Step& op) {
  return op.vector_tile.sizes.empty() ? Shape() : op.vector_tile.sizes[0];
}

Shape tiled_shape(const Step& op) {
  std::vector<const Value*> tensors = op.tensors();
  tensors.push_back(&op.result);
  Shape widest;
  for (const Value* tensor : tensors) {
    if (tensor->shape.size() > widest.size()) {
      widest = tensor->shape;
    } else if (tensor->shape.size() == widest.size()) {
      std::ranges::transform(widest, tensor->shape, widest.begin(), [](auto a, auto b) {
        return std::max(a, b) > 1 ? std::max(a, b) : std::min(a, b);
      });
    }
  }
  return widest;
}

Shape cut_to(Shape tile, const Shape& shape) {
  for (std::size_t back = 1; back <= std::min(tile.size(), shape.size()); ++back) {
    std::int64_t& size = tile[tile.size() - back];
    const std::int64_t length = shape[shape.size() - back];
    size = length > 0 && (size < 0 || length < size) ? length : size;
  }
  return tile;
}

std::vector<const Step*> ops_under(const Scene& scene, const Step& setter) {
  const auto definition = [](const Step& step) {
    const Value* sizes = step.argument("shapes");
    return sizes != nullptr && !sizes->origin.empty() ? sizes->origin.back() : step.at;
  };
  const Extent own = definition(setter);
  std::vector<const Step*> ops = scene.steps();
  std::erase_if(ops, [&](const Step* op) {
    const Step* other = scene.call.step(op->vector_tile.setter);
    return other == nullptr || core_of(*op) != Core::vector ||
           (other != &setter && definition(*other) != own);
  });
  return ops;
}

Shape tile_for(const Scene& scene, const Shape& shape, const Shape& given, std::int64_t block) {
  constexpr std::int64_t k_fp32_bytes = 4;
  Shape tile = shape;
  for (std::size_t back = 1; back <= tile.size(); ++back) {
    std::int64_t& length = tile[tile.size() - back];
    const std::int64_t wish = back <= given.size() ? given[given.size() - back] : 0;
    length = wish > 0 ? wish : length > 0 ? length : k_common_block;
  }
  tile.back() = graph::padded_to(tile.back(), block);
  while (graph::element_count(cut_to(tile, shape)) > scene.capacity("UB") / (k_tiles_per_op * k_fp32_bytes) &&
         halve(tile, natural_order(tile), block)) {
  }
  return tile;
}

bool halve(Shape& tile, const std::vector<std::size_t>& order, std::int64_t block) {
  for (const std::size_t axis : order) {
    if (const std::int64_t step = axis + 1 == tile.size() ? block : 1; tile[axis] > step) {
      tile[axis] = graph::padded_to(tile[axis] / 2, step);
      return true;
    }
  }
  return false;
}

std::vector<std::size_t> natural_order(const Shape& tile) {
  std::vector<std::size_t> order(tile.size());
  std::iota(order.begin(), order.end(), 0);
  return order;
}

std::string vector_setter_text(const Scene& scene, const Shape& tile, const std::string& file) {
  return scene.api("set_vec_tile_shapes", file) + "(" + comma_list(tile) + ")";
}

}  // namespace ptodiag::analyse
