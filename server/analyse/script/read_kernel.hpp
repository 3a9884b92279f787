#pragma once

#include "python/script.hpp"
#include "python/trace.hpp"

#include <functional>
#include <optional>

namespace ptodiag::analyse {

/// What the agent would have seen, as far as a script's text tells. A value that it does not tell is of kind
/// `other`, a length -1 and a dtype empty; an argument that is left out is absent. An op comes once for each
/// tile that branches leave possible. A call of code that the script does not show is a step without a name.
/// Nothing once `should_stop` has said so.
std::optional<python::KernelCall> read_kernel(const python::Script& script, const python::Function& kernel,
                                              const std::function<bool()>& should_stop);

}  // namespace ptodiag::analyse
