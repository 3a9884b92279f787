#pragma once

#include "analyse/script/solution.hpp"

namespace ptodiag::analyse {

constexpr std::size_t k_max_name_bytes = 60;

/// How a message names a step's argument: as it is written, or else by its parameter.
std::string name_in_code(const Scene& scene, const Value& argument);

/// A solution that describes two operands, and blames the op and the lines that they come from.
Solution about_operands(const Scene& scene, const Step& step, const Value& left, const Value& right);

}  // namespace ptodiag::analyse
