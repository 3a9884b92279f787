#include "report/heat_map.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ptodiag::report {

std::string heat_svg(const std::vector<std::vector<int>>& heat) {
  if (heat.empty() || heat.front().empty()) {
    return "";
  }
  constexpr std::size_t k_cell = 10;
  const std::size_t width = heat.front().size() * k_cell;
  const std::size_t height = heat.size() * k_cell;
  std::string svg = fmt::format(
      R"(<svg role="img" width="{0}" height="{1}" viewBox="0 0 {0} {1}" shape-rendering="crispEdges">)"
      R"(<rect width="{0}" height="{1}" fill="#e8f1e8"/>)",
      width, height);
  for (std::size_t row = 0; row < heat.size(); ++row) {
    for (std::size_t column = 0; column < heat[row].size(); ++column) {
      // Even one wrong element in a large cell must show.
      if (const int percent = heat[row][column]; percent > 0) {
        svg += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="#b3261e" opacity="{:.2f}"/>)",
                           column * k_cell, row * k_cell, k_cell, k_cell, 0.25 + 0.0075 * percent);
      }
    }
  }
  return svg + "</svg>";
}

std::string heat_text(const std::vector<std::vector<int>>& heat) {
  constexpr std::string_view k_shades = ".-+*#";
  std::string text;
  for (const std::vector<int>& row : heat) {
    for (const int percent : row) {
      text += k_shades[static_cast<std::size_t>((std::clamp(percent, 0, 100) + 24) / 25)];
    }
    text += '\n';
  }
  return text;
}

}  // namespace ptodiag::report
