#include "analyse/solvers/matmul_model.hpp"

#include "analyse/solvers/tile_sizes.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::analyse {
namespace {

using graph::Dtype;
using graph::Shape;

constexpr std::array k_axes{Matmul::m, Matmul::k, Matmul::n};
constexpr std::string_view k_axis_names = "mkn";
constexpr std::int64_t k_fractal = 16;
constexpr std::int64_t k_usual_size = 128;

/// The two axes of the tile in each L0 buffer.
struct Buffer {
  std::string_view name;
  Matmul::Axis rows;
  Matmul::Axis columns;
};
constexpr std::array k_l0_buffers{Buffer{"L0A", Matmul::m, Matmul::k}, Buffer{"L0B", Matmul::n, Matmul::k},
                                  Buffer{"L0C", Matmul::m, Matmul::n}, Buffer{"BT", Matmul::n, Matmul::n}};

/// Elements in 32 bytes; for an unknown dtype, no more than a fractal asks anyway.
std::int64_t block_of(Dtype dtype) {
  return graph::elements_per_block(dtype).value_or(k_fractal);
}

/// The last axis when `is_last`, else the one before it.
std::int64_t matrix_length(const Matrix& matrix, std::optional<bool> is_last) {
  const Shape& shape = matrix.shape;
  return is_last && shape.size() >= 2 ? shape[shape.size() - (*is_last ? 1 : 2)] : k_unknown;
}

std::optional<bool> negated(std::optional<bool> flag) {
  return flag ? std::optional(!*flag) : flag;
}

Matrix matrix_of(const Value* given) {
  return given != nullptr ? Matrix{given, given->shape, parse_dtype(given->dtype), given->is_nz} : Matrix();
}

/// False when it is left out.
std::optional<bool> flag_of(const Value* given) {
  const bool is_known =
      given == nullptr || given->kind == Value::Kind::flag || given->kind == Value::Kind::integer;
  return is_known ? std::optional(given != nullptr && given->integer != 0) : std::nullopt;
}

void read_call(const Step& call, Matmul& matmul) {
  matmul.a = matrix_of(call.arguments.empty() ? nullptr : call.arguments.data());
  matmul.b = matrix_of(call.arguments.size() < 2 ? nullptr : &call.arguments[1]);
  matmul.a_trans = flag_of(call.argument("a_trans"));
  matmul.b_trans = flag_of(call.argument("b_trans"));
  const Value* result = call.argument("out_dtype");
  matmul.result = result != nullptr ? parse_dtype(result->text) : Dtype::unknown;
  if (const Value* extras = call.argument("extend_params")) {
    for (const Value& entry : extras->items) {
      matmul.bias =
          entry.name == "bias_tensor" && entry.kind != Value::Kind::none ? matrix_of(&entry) : matmul.bias;
      matmul.has_scale = matmul.has_scale || entry.name.starts_with("scale");
      matmul.has_relu = matmul.has_relu || (entry.name == "relu_type" && entry.text == "RELU");
    }
  }
}

void read_tile(const Scene& scene, Matmul& matmul) {
  const Step* setter = matmul.setter;
  matmul.splits_k = setter != nullptr && flag_of(setter->argument("enable_split_k")).value_or(false);
  const auto& in_force = matmul.call->cube_tile.sizes;
  for (const Matmul::Axis axis : k_axes) {
    Shape sizes = matmul.sizes(axis) != nullptr ? sizes_in(*matmul.sizes(axis))
                  : !scene.is_live              ? Shape()
                  : in_force.size() == 3        ? in_force[axis]
                                                : Shape{0};
    if (!sizes.empty()) {
      sizes.resize(std::clamp<std::size_t>(sizes.size(), 2, axis == Matmul::k ? 3 : 2), 0);
      matmul.tile.at(axis) = sizes;
    }
  }
}

void read_message(const std::string& message, Matmul& matmul) {
  static const Pattern tile_size(R"(\b([mkn])L([01])(b?)a?[=(](\d{1,9}))");
  for (const Match& match : tile_size.search_all(message)) {
    Shape& sizes = matmul.tile.at(k_axis_names.find(match[1]));
    if (match[3].empty()) {
      sizes[match.integer(2)] = match.integer(4);
    } else if (sizes.back() != match.integer(4)) {
      sizes = {sizes[0], sizes[1], match.integer(4)};
    }
  }
  static const Pattern shapes(
      R"(input valid shape: \[(.*?)\], mat2 valid shape: \[(.*?)\], a_trans: (\w+), b_trans: (\w+))");
  if (const auto match = shapes.search(message)) {
    const auto shape_in = [](std::string_view list) {
      Shape shape;
      for (const std::string_view item : split(list, ',')) {
        const std::string number = replace_all(replace_all(trim(item), "SymbolicScalar(", ""), ")", "");
        shape.push_back(parse_integer(number).value_or(k_unknown));
      }
      return shape;
    };
    matmul.a.shape = shape_in((*match)[1]);
    matmul.b.shape = shape_in((*match)[2]);
    matmul.a_trans = (*match)[3] == "True";
    matmul.b_trans = (*match)[4] == "True";
  }
  static const Pattern lengths(R"(k(?:SizeA|ViewA|aSize): (\d+), k\w+: (\d+))");
  if (const auto match = lengths.search(message)) {
    matmul.k_of_a = match->integer(1);
    matmul.k_of_b = match->integer(2);
  }
  static const Pattern dtypes(R"((?:L0A|operand1 dataType): (\w+), (?:L0B|operand2 dataType): (\w+))");
  if (const auto match = dtypes.search(message)) {
    matmul.a.dtype = parse_dtype((*match)[1]);
    matmul.b.dtype = parse_dtype((*match)[2]);
  }
}

/// After an overflow the scheduler prints the L0 tiles, which fill in what the script leaves open.
void read_printed_tiles(const std::string& messages, Matmul& matmul) {
  static const Pattern printed(R"(<(\d{1,9}) x (\d{1,9}) x (DT_\w+)> @\d+"([ab])L0Tensor)");
  for (const Match& match : printed.search_all(messages)) {
    const std::size_t first_axis = match[4] == "a" ? Matmul::m : Matmul::k;
    for (std::size_t i = 0; i < 2; ++i) {
      std::int64_t& size = matmul.tile.at(first_axis + i)[0];
      size = size == k_unknown ? match.integer(i + 1) : size;
    }
    if (matmul.a.dtype == Dtype::unknown) {
      matmul.a.dtype = matmul.b.dtype = parse_dtype(match[3]);
    }
  }
}

/// The multiple of `step` nearest to `size`, and at least `step`.
std::int64_t nearest_multiple(std::int64_t size, std::int64_t step) {
  return std::max(step, (size + step / 2) / step * step);
}

}  // namespace

const Value* Matmul::sizes(Axis axis) const {
  return setter != nullptr ? setter->argument(k_axis_names.substr(axis, 1)) : nullptr;
}

Matmul Matmul::read(const Scene& scene, const Step* call, bool is_failing) {
  Matmul matmul{.call = call};
  if (call != nullptr) {
    matmul.setter = scene.call.step(call->cube_tile.setter);
    read_call(*call, matmul);
    read_tile(scene, matmul);
  }
  if (is_failing && (!scene.is_live || call == nullptr)) {
    const bool is_set_to_zero = matmul.tile[k][0] == 0;
    read_message(scene.finding.message, matmul);
    read_printed_tiles(scene.messages(), matmul);
    if (matmul.tile[k][0] == 0 && matmul.tile[m][0] == 0 && !is_set_to_zero) {
      matmul.setter = nullptr;  // It lies in a block that had ended, or that did not run.
    }
  }
  if (matmul.k_of_a == k_unknown) {
    matmul.k_of_a = matrix_length(matmul.a, negated(matmul.a_trans));
    matmul.k_of_b = matrix_length(matmul.b, matmul.b_trans);
  }
  return matmul;
}

bool Matmul::is_tied(const Scene& scene, Axis axis, std::size_t level) const {
  const Value* list = sizes(axis);
  return list != nullptr && level < list->items.size() && follows(scene, list->items[level], list->items[0]);
}

std::int64_t Matmul::length(Axis axis) const {
  return axis == k ? k_of_a : axis == m ? matrix_length(a, a_trans) : matrix_length(b, negated(b_trans));
}

std::int64_t Matmul::alignment(Axis axis) const {
  constexpr std::int64_t k_scaled_block = 64;
  if (axis == m && !a_trans.value_or(false)) {
    return a.is_nz ? k_fractal : 1;
  }
  if (axis == k && call != nullptr && call->name == "scaled_mm") {
    return k_scaled_block;
  }
  return std::max(axis == m ? 1 : k_fractal, block_of(axis == n ? b.dtype : a.dtype));
}

std::int64_t Matmul::bytes_in(std::string_view memory) const {
  // A tile is cut to its matrix, then padded to whole fractals.
  const std::int64_t step = std::max(k_fractal, block_of(a.dtype));
  const auto padded = [&](Axis axis, std::int64_t size) {
    return graph::padded_to(length(axis) > 0 ? std::min(size, length(axis)) : size, step);
  };
  if (memory == "L1") {
    return graph::bytes_of({padded(m, tile[m][1]), padded(k, tile[k][1])}, a.dtype) +
           graph::bytes_of({padded(n, tile[n][1]), padded(k, tile[k].back())}, b.dtype);
  }
  if (memory == "BT") {
    return bias.given != nullptr ? graph::bytes_of({padded(n, tile[n][0])}, Dtype::fp32) : 0;
  }
  const Buffer& buffer = *std::ranges::find(k_l0_buffers, memory, &Buffer::name);
  return graph::bytes_of(
      {padded(buffer.rows, tile.at(buffer.rows)[0]), padded(buffer.columns, tile.at(buffer.columns)[0])},
      memory == "L0C" ? Dtype::fp32 : a.dtype);
}

CubeTile nearest_legal_tile(const Scene& scene, Matmul matmul, int share) {
  CubeTile& tile = matmul.tile;
  if (matmul.a.dtype == Dtype::unknown) {
    matmul.a.dtype = matmul.b.dtype = Dtype::fp16;
  }
  const auto step_of = [&](Matmul::Axis axis) { return std::max(k_fractal, matmul.alignment(axis)); };
  const CubeTile given_tile = tile;
  const auto set_l0 = [&](Matmul::Axis axis, std::int64_t size) {
    Shape& sizes = tile.at(axis);
    for (std::size_t level = 1; level < sizes.size(); ++level) {
      const Shape& given = given_tile.at(axis);
      sizes[level] = matmul.is_tied(scene, axis, level) && given[0] > 0
                         ? std::max<std::int64_t>(given[level] / given[0], 1) * size
                         : nearest_multiple(sizes[level], size);
    }
    sizes[0] = size;
  };
  for (const Matmul::Axis axis : k_axes) {
    const std::int64_t given = tile.at(axis)[0];
    const std::int64_t usual =
        matmul.length(axis) > 0 ? std::min(matmul.length(axis), k_usual_size) : k_usual_size;
    set_l0(axis, given > 0 ? nearest_multiple(given, matmul.alignment(axis))
                           : nearest_multiple(usual, step_of(axis)));
  }
  const auto halve_l0 = [&](Matmul::Axis axis) {
    const std::int64_t size = tile.at(axis)[0];
    set_l0(axis, std::min(size, nearest_multiple(size / 2, step_of(axis))));
    return tile.at(axis)[0] < size;
  };
  const auto used = [&](Matmul::Axis axis) {
    return matmul.length(axis) > 0 ? std::min(tile.at(axis)[0], matmul.length(axis)) : tile.at(axis)[0];
  };
  for (const auto& [name, rows, columns] : k_l0_buffers) {
    while (matmul.bytes_in(name) > scene.capacity(name) / share &&
           halve_l0(used(rows) >= used(columns) ? rows : columns)) {
    }
  }
  // L1 gives up the axis on which it holds the most L0 tiles.
  while (matmul.bytes_in("L1") > scene.capacity("L1") / std::max(share / 2, 1)) {
    const auto count = [](const Shape& sizes) { return std::ranges::max(sizes) / sizes[0]; };
    Shape& sizes = *std::ranges::max_element(tile, {}, count);
    const Matmul::Axis longest = std::ranges::max(k_axes, {}, used);
    if (count(sizes) > 1) {
      *std::ranges::max_element(sizes) = count(sizes) / 2 * sizes[0];
    } else if (!halve_l0(longest)) {
      break;
    }
  }
  return tile;
}

Shape padded_for_nz(const Matrix& tensor) {
  Shape shape = tensor.shape;
  for (std::size_t back = 1; back <= std::min<std::size_t>(2, shape.size()); ++back) {
    std::int64_t& length = shape[shape.size() - back];
    length = graph::padded_to(length, back == 1 ? block_of(tensor.dtype) : k_fractal);
  }
  return shape;
}

}  // namespace ptodiag::analyse
