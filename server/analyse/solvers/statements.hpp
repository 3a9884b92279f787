#pragma once

#include "analyse/script/code.hpp"

namespace ptodiag::analyse {

/// Has a kernel that ends in `return` write into the parameters that it leaves unused. Leaves `change` alone
/// when nothing tells which those are.
void write_for_return(const Scene& scene, Change& change);

/// From a simple statement's keyword to the end of its expression.
Extent statement_extent(const Code& code);

}  // namespace ptodiag::analyse
