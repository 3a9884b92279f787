#pragma once

#include "analyse/script/writes.hpp"

#include <optional>

// The checks of the solver `shape`. Each looks at one step, and returns nothing unless it has the mistake.

namespace ptodiag::analyse {

// Operands that do not line up (ranks.cpp).
std::optional<Solution> check_broadcast(const Scene& scene, const Step& step);
std::optional<Solution> check_expanded_axes(const Scene& scene, const Step& step);
std::optional<Solution> check_written_shape(const Scene& scene, const Step& step);
std::optional<Solution> check_equal_ranks(const Scene& scene, const Step& step);

/// The index of an axis that may count from the end. Nothing for what is no axis of that rank.
std::optional<std::size_t> axis_index(const Value* axis, std::size_t rank);

/// Adds the advice and the edit that pass `keyword=text` to a step.
void pass_argument(const Scene& scene, const Step& step, std::string_view keyword, const std::string& text,
                   Change& change);

}  // namespace ptodiag::analyse
