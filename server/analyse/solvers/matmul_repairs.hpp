#pragma once

#include "analyse/solvers/matmul_model.hpp"

namespace ptodiag::analyse {

/// Sets the nearest legal tile for `share` (see nearest_legal_tile()), with smaller ones as alternatives.
void change_cube_tile(const Scene& scene, const Matmul& matmul, int share, Solution& solution);

/// Transposes or exchanges the operands so that their K agree and the product has a declared shape.
void match_k(const Scene& scene, const Matmul& matmul, Solution& solution);

/// The tensor that the matmul's own statement writes its result to, as in `out[:] = matmul(...)`; or null.
const Value* destination_of(const Scene& scene, const Matmul& matmul);

/// Blames what made an operand. `why` is a message that takes {matrix}.
void blame_matrix(const Scene& scene, const Matrix& matrix, std::string_view why, std::string_view name,
                  Solution& solution);

inline Place place_of(const Step* step) {
  return step != nullptr ? step->at.place() : Place();
}

}  // namespace ptodiag::analyse
