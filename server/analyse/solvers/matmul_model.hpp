#pragma once

#include "analyse/script/solution.hpp"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace ptodiag::analyse {

/// For each of M, K and N: its L0 size, then its L1 size. K may have a second L1 size, for B.
using CubeTile = std::array<graph::Shape, 3>;

/// An operand, with what the messages add to what the step tells.
struct Matrix {
  const Value* given = nullptr;
  graph::Shape shape;
  graph::Dtype dtype = graph::Dtype::unknown;
  bool is_nz = false;

  std::string shape_text() const { return shape.empty() ? "?" : "[" + comma_list(shape) + "]"; }
};

/// What the kernel and the messages tell about one matmul.
struct Matmul {
  enum Axis { m, k, n };

  const Step* call = nullptr;
  const Step* setter = nullptr;  ///< The call of set_cube_tile_shapes in force.
  Matrix a;
  Matrix b;
  Matrix bias;
  std::optional<bool> a_trans;
  std::optional<bool> b_trans;
  std::int64_t k_of_a = k_unknown;
  std::int64_t k_of_b = k_unknown;
  graph::Dtype result = graph::Dtype::unknown;
  bool has_scale = false;
  bool has_relu = false;
  bool splits_k = false;
  CubeTile tile{{{k_unknown, k_unknown}, {k_unknown, k_unknown}, {k_unknown, k_unknown}}};

  /// `call` may be null. The error's own values are taken only when `is_failing`.
  static Matmul read(const Scene& scene, const Step* call, bool is_failing);
  /// What `setter` was given for an axis, or null.
  const Value* sizes(Axis axis) const;
  /// Whether an L1 size changes along with the axis's L0 size.
  bool is_tied(const Scene& scene, Axis axis, std::size_t level) const;

  /// Of the matrices, or k_unknown.
  std::int64_t length(Axis axis) const;
  /// What an axis's L0 size must be a multiple of.
  std::int64_t alignment(Axis axis) const;
  /// What `tile` takes of "L0A", "L0B", "L0C", "L1" or "BT"; 0 when that is not known.
  std::int64_t bytes_in(std::string_view memory) const;
};

/// One rule of the checklist, applied.
struct MatmulCheck {
  /// What has to change when it is broken.
  enum class Subject { ranks, k, inputs, result, bias_dtype, bias_shape, format, split_k, tile };
  Subject subject = Subject::tile;
  Text rule;
  std::string values;
  std::optional<bool> holds;  ///< Nothing when the values are not known.
};

std::vector<MatmulCheck> check_matmul(const Scene& scene, const Matmul& matmul);

/// The legal tile nearest to the matmul's, which takes at most 1/`share` of each L0 buffer, and
/// twice that of L1.
CubeTile nearest_legal_tile(const Scene& scene, Matmul matmul, int share = 1);

/// What an NZ tensor's shape must be padded to.
graph::Shape padded_for_nz(const Matrix& tensor);

}  // namespace ptodiag::analyse
