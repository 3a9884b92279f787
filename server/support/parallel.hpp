#pragma once

#include <cstddef>
#include <functional>

namespace ptodiag {

/// Calls `work(0)` to `work(count - 1)`, started in that order, on up to 8 cores, and waits for them.
/// An exception from `work` is rethrown here.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace ptodiag
