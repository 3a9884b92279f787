#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace ptodiag {

/// Appends `item` unless `list` has it already, or has reached `max_size`.
template <typename Item>
void add_once(std::vector<Item>& list, std::type_identity_t<Item> item, std::size_t max_size = SIZE_MAX) {
  if (list.size() < max_size && std::ranges::find(list, item) == list.end()) {
    list.push_back(std::move(item));
  }
}

}  // namespace ptodiag
