#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::graph {

/// A JSON dump taken apart at its line ends, without parsing it. A slice is parsed within the processor's
/// cache, while a whole dump needs twice its size in fresh memory.
struct SlicedDump {
  /// Some items of one of the first function's lists, with the commas between them.
  struct Slice {
    std::string_view list;
    std::string_view items;
  };

  std::string frame;  ///< The dump with those lists left empty.
  std::vector<Slice> slices;

  /// Has no slices unless `dump` is indented as PyPTO writes it.
  static SlicedDump of(std::string_view dump, const std::vector<std::string_view>& lists,
                       std::size_t slice_bytes);
};

}  // namespace ptodiag::graph
