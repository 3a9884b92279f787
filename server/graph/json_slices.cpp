#include "graph/json_slices.hpp"

#include "support/needles.hpp"

#include <algorithm>

namespace ptodiag::graph {
namespace {

// A JSON string cannot hold a line feed, so these occur only as structure.
constexpr std::string_view k_function_end = "\n  }";
constexpr std::string_view k_field = "\n   \"";
constexpr std::string_view k_list_start = "\": [\n";
constexpr std::string_view k_list_end = "\n   ]";
constexpr std::string_view k_item_end = "\n    },";

void cut(std::string_view list, std::string_view items, std::size_t slice_bytes,
         std::vector<SlicedDump::Slice>& slices) {
  for (std::size_t at = 0; (at = items.find(k_item_end, slice_bytes)) != std::string_view::npos;) {
    slices.push_back({list, items.substr(0, at + k_item_end.size() - 1)});
    items.remove_prefix(at + k_item_end.size());
  }
  slices.push_back({list, items});
}

}  // namespace

SlicedDump SlicedDump::of(std::string_view dump, const std::vector<std::string_view>& lists,
                          std::size_t slice_bytes) {
  static const Needles field_or_end({k_field, k_function_end});
  static const Needles list_end({k_list_end});
  SlicedDump sliced;
  const auto keep = [&](std::size_t bytes) {
    sliced.frame += dump.substr(0, bytes);
    dump.remove_prefix(bytes);
  };
  for (std::size_t at = 0;
       (at = field_or_end.find_in(dump)) != std::string_view::npos && dump.substr(at).starts_with(k_field);) {
    keep(at + k_field.size());
    const std::string_view name = dump.substr(0, dump.find('"'));
    if (std::ranges::count(lists, name) > 0 && dump.substr(name.size()).starts_with(k_list_start)) {
      keep(name.size() + k_list_start.size());
      const std::string_view items = dump.substr(0, list_end.find_in(dump));
      cut(name, items, slice_bytes, sliced.slices);
      dump.remove_prefix(items.size());
    }
  }
  keep(sliced.slices.empty() ? 0 : dump.size());
  return sliced;
}

}  // namespace ptodiag::graph
