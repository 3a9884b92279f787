#pragma once

#include "analyse/script/solution.hpp"

namespace ptodiag::analyse {

/// Wraps `expression`, which gives `tensor` in the statement of `op`, in the casts that lead to a dtype, and
/// adds the vector tile that they need if none is in force. Where there are no such casts, advises to declare
/// it anew.
void cast_expression(const Scene& scene, const Step& op, const Extent& expression, const Value& tensor,
                     graph::Dtype to, Change& change);

/// cast_expression() for one of the op's arguments.
void cast_operand(const Scene& scene, const Step& op, const Value& operand, graph::Dtype to, Change& change);

}  // namespace ptodiag::analyse
