#pragma once

#include "analyse/script/scene.hpp"

namespace ptodiag::analyse {

/// Adds the casts that take an operand from one dtype to another, and the vector tile that they need if none
/// is in force. Where there are no such casts, advises to declare it anew.
void cast_operand(const Scene& scene, const Expression& operand, graph::Dtype from, graph::Dtype to,
                  Solution& solution);

}  // namespace ptodiag::analyse
