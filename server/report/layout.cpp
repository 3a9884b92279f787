#include "report/layout.hpp"

#include <algorithm>
#include <limits>

namespace ptodiag::report {
namespace {

constexpr int k_margin = 12;
constexpr int k_column_gap = 20;
constexpr int k_row_gap = 30;

using Edges = std::vector<std::pair<std::size_t, std::size_t>>;

/// The layered method of Sugiyama et al. An edge that passes a row gets an empty box in it.
class Layering {
public:
  Layering(std::vector<Box> boxes, const Edges& edges)
      : m_boxes(std::move(boxes)), m_real_count(m_boxes.size()), m_row_of(m_boxes.size()) {
    assign_rows(edges);
    for (const auto& [from, to] : edges) {
      m_chains.push_back(chain(from, to));
    }
    for (std::size_t box = 0; box < m_boxes.size(); ++box) {
      m_rows.resize(std::max(m_rows.size(), m_row_of[box] + 1));
      m_rows[m_row_of[box]].push_back(box);
    }
  }

  Layout finish() && {
    constexpr int k_sweeps = 5;
    for (int sweep = 0; sweep < k_sweeps; ++sweep) {
      const bool is_downward = sweep % 2 == 0;
      for (std::size_t i = 0; i < m_rows.size(); ++i) {
        const std::size_t row = is_downward ? i : m_rows.size() - 1 - i;
        align(m_rows[row], is_downward ? row - 1 : row + 1);
      }
    }
    Layout layout = frame();
    for (const auto& chain : m_chains) {
      layout.routes.push_back(route(chain));
    }
    m_boxes.resize(m_real_count);
    layout.boxes = std::move(m_boxes);
    return layout;
  }

private:
  void visit(std::size_t box, const Edges& edges, std::vector<bool>& seen,
             std::vector<std::size_t>& finished) const {
    if (seen[box]) {
      return;
    }
    seen[box] = true;
    for (const auto& [from, to] : edges) {
      if (from == box) {
        visit(to, edges, seen, finished);
      }
    }
    finished.push_back(box);
  }

  /// In a depth-first order, only the edges that close a cycle point back.
  void assign_rows(const Edges& edges) {
    std::vector<bool> seen(m_real_count);
    std::vector<std::size_t> finished;
    const auto is_source = [&](std::size_t box) {
      return std::ranges::count(edges, box, &Edges::value_type::second) == 0;
    };
    for (const bool sources_only : {true, false}) {
      for (std::size_t box = 0; box < m_real_count; ++box) {
        if (!sources_only || is_source(box)) {
          visit(box, edges, seen, finished);
        }
      }
    }
    for (auto box = finished.rbegin(); box != finished.rend(); ++box) {
      for (const auto& [from, to] : edges) {
        if (from == *box && std::find(box + 1, finished.rend(), to) != finished.rend()) {
          m_row_of[to] = std::max(m_row_of[to], m_row_of[from] + 1);
        }
      }
    }
    // A source sits just above its first reader, not at the very top.
    std::vector<std::size_t> lowest(m_real_count, std::numeric_limits<std::size_t>::max());
    for (const auto& [from, to] : edges) {
      if (is_source(from)) {
        m_row_of[from] = lowest[from] = std::min(lowest[from], m_row_of[to] - 1);
      }
    }
  }

  std::vector<std::size_t> chain(std::size_t from, std::size_t to) {
    std::vector<std::size_t> boxes{from};
    const std::size_t last = m_row_of[to];
    for (std::size_t row = m_row_of[from]; row + 1 < last || row > last + 1;) {
      row = row < last ? row + 1 : row - 1;
      boxes.push_back(m_boxes.size());
      m_boxes.emplace_back();
      m_row_of.push_back(row);
    }
    boxes.push_back(to);
    return boxes;
  }

  /// The mean position of a box's neighbours in `row`, or its own without any.
  int pull_on(std::size_t box, std::size_t row) const {
    int sum = 0;
    int count = 0;
    for (const auto& boxes : m_chains) {
      for (std::size_t i = 1; i < boxes.size(); ++i) {
        const std::size_t other = boxes[i] == box ? boxes[i - 1] : boxes[i];
        if ((boxes[i] == box || boxes[i - 1] == box) && m_row_of[other] == row) {
          sum += m_boxes[other].centre.x;
          ++count;
        }
      }
    }
    return count == 0 ? m_boxes[box].centre.x : sum / count;
  }

  /// Orders a row by where its neighbours in `guide` pull it, and spaces it around those places.
  void align(std::vector<std::size_t>& row, std::size_t guide) {
    for (const std::size_t box : row) {
      m_boxes[box].centre.x = pull_on(box, guide);
    }
    std::ranges::sort(row, {}, [&](std::size_t box) { return std::pair(m_boxes[box].centre.x, box); });
    int free_from = std::numeric_limits<int>::min() / 2;
    int pushed = 0;
    for (const std::size_t index : row) {
      Box& box = m_boxes[index];
      const int x = std::max(box.centre.x, free_from + box.width / 2);
      pushed += x - box.centre.x;
      box.centre.x = x;
      free_from = x + box.width / 2 + k_column_gap;
    }
    for (const std::size_t box : row) {
      m_boxes[box].centre.x -= pushed / static_cast<int>(row.size());
    }
  }

  /// Gives the rows their heights, and moves everything to positive coordinates.
  Layout frame() {
    Layout layout{.height = k_margin};
    int left = 0;
    for (const Box& box : m_boxes) {
      left = std::min(left, box.centre.x - box.width / 2);
    }
    for (const auto& row : m_rows) {
      int height = 0;
      for (const std::size_t box : row) {
        height = std::max(height, m_boxes[box].height);
      }
      for (const std::size_t index : row) {
        Box& box = m_boxes[index];
        box.centre = {box.centre.x - left + k_margin, layout.height + height / 2};
        layout.width = std::max(layout.width, box.centre.x + box.width / 2 + k_margin);
      }
      m_row_heights.push_back(height);
      layout.height += height + k_row_gap;
    }
    layout.height += m_rows.empty() ? k_margin : k_margin - k_row_gap;
    return layout;
  }

  std::vector<Point> route(const std::vector<std::size_t>& boxes) const {
    const int down = m_row_of[boxes.back()] >= m_row_of[boxes.front()] ? 1 : -1;
    const auto port = [&](std::size_t index, int side) {
      const Box& box = m_boxes[index];
      // An edge that runs up keeps to the right of those that run down.
      const int height = index < m_real_count ? box.height : m_row_heights[m_row_of[index]];
      return Point{box.centre.x + (down < 0 ? box.width / 3 : 0), box.centre.y + side * height / 2};
    };
    std::vector<Point> points;
    for (std::size_t i = 1; i < boxes.size(); ++i) {
      points.insert(points.end(), {port(boxes[i - 1], down), port(boxes[i], -down)});
    }
    return points;
  }

  std::vector<Box> m_boxes;
  std::size_t m_real_count;
  std::vector<std::size_t> m_row_of;
  std::vector<std::vector<std::size_t>> m_chains;
  std::vector<std::vector<std::size_t>> m_rows;
  std::vector<int> m_row_heights;
};

}  // namespace

Layout lay_out(std::vector<Box> boxes, const Edges& edges) {
  return Layering(std::move(boxes), edges).finish();
}

}  // namespace ptodiag::report
