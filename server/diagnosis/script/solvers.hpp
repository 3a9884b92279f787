#pragma once

#include "diagnosis/script/scene.hpp"

#include <optional>

namespace ptodiag::diagnosis {

// Each solver looks for one kind of mistake, and returns nothing unless the script or the messages show it.
// A rule picks one by its name in trace_user_code.cpp.

/// A vector tile that is unset, has the wrong rank, or is misaligned.
std::optional<Solution> solve_vector_tile(const Scene& scene);
/// The same when the error does not speak of tiles, so that the script alone must leave no doubt.
std::optional<Solution> audit_vector_tile(const Scene& scene);
/// A vector tile too large for UB.
std::optional<Solution> solve_vector_overflow(const Scene& scene);
/// Goes through the checklist of matmul's rules, which it returns even when all of them hold.
std::optional<Solution> solve_matmul(const Scene& scene);
/// Cube tiles that fit one by one, but leave the scheduler no room.
std::optional<Solution> solve_crowded_cube(const Scene& scene);
/// An option that is misspelt or out of range.
std::optional<Solution> solve_option(const Scene& scene);
/// A scope that mixes cores or flags.
std::optional<Solution> solve_scope(const Scene& scene);
/// Operands whose dtypes differ or are unsupported.
std::optional<Solution> solve_dtype(const Scene& scene);
/// Operands that do not broadcast, a reshape that changes the size, or a write beyond its destination.
std::optional<Solution> solve_shape(const Scene& scene);
/// A dynamic axis where a static one is needed.
std::optional<Solution> solve_dynamic_shape(const Scene& scene);
/// A tensor that is written with what was computed from it.
std::optional<Solution> solve_cycle(const Scene& scene);

/// A torch tensor that does not match its parameter's annotation.
std::optional<Solution> solve_argument(const Scene& scene);

/// A statement that PyPTO's parser rejects without naming its line.
std::optional<Solution> solve_statement(const Scene& scene);
/// The first use of a name that is not defined.
std::optional<Solution> solve_name(const Scene& scene);

/// Adds the casts that take an operand from one dtype to another, and the vector tile that they need if none
/// is in force. Where there are no such casts, advises to declare it anew.
void cast_operand(const Scene& scene, const Expression& operand, graph::Dtype from, graph::Dtype to,
                  Solution& solution);

}  // namespace ptodiag::diagnosis
