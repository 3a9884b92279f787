#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace ptodiag::report {

struct Point {
  int x = 0;
  int y = 0;
};

struct Box {
  int width = 0;
  int height = 0;
  Point centre;
};

struct Layout {
  std::vector<Box> boxes;
  /// For each edge, from its source to its target: the points between which it bends, in pairs. From the
  /// second of one pair to the first of the next it runs straight past a row.
  std::vector<std::vector<Point>> routes;
  int width = 0;
  int height = 0;
};

/// Places a few dozen boxes in rows, so that edges point down unless they close a cycle, and cross no box.
Layout lay_out(std::vector<Box> boxes, const std::vector<std::pair<std::size_t, std::size_t>>& edges);

}  // namespace ptodiag::report
