#include "report/svg.hpp"

#include "report/layout.hpp"
#include "report/markup.hpp"
#include "report/picture_style.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

namespace ptodiag::report {
namespace {

using analyse::Picture;

constexpr int k_line_height = 15;
constexpr int k_padding = 7;

std::vector<std::string> lines_of(const Picture::Node& node) {
  std::vector<std::string> lines = node.label;
  if (!lines.empty()) {
    lines.front().insert(0, style_of(node.mark).sign);
  }
  return lines;
}

/// For a 12px monospace font. A character outside ASCII has more bytes than it takes columns, which is safe.
Box box_for(const std::vector<std::string>& lines) {
  std::size_t longest = 0;
  for (const std::string& line : lines) {
    longest = std::max(longest, line.size());
  }
  return {static_cast<int>(longest * 29 / 4) + 2 * k_padding + 4,
          static_cast<int>(lines.size()) * k_line_height + 2 * k_padding};
}

std::string draw_node(const Picture::Node& node, const Box& box) {
  const MarkStyle& style = style_of(node.mark);
  const int top = box.centre.y - box.height / 2;
  std::string svg = fmt::format(
      R"(<rect x="{}" y="{}" width="{}" height="{}" rx="{}" fill="{}" stroke="{}" stroke-width="{}"{}/>)",
      box.centre.x - box.width / 2, top, box.width, box.height, node.is_op ? 2 : 14, style.fill, style.stroke,
      node.mark == Picture::Mark::none ? 1 : 2,
      node.mark == Picture::Mark::removed ? R"( stroke-dasharray="5 3")" : "");
  int baseline = top + k_padding - 4;
  bool is_heading = node.is_op;
  for (const std::string& line : lines_of(node)) {
    baseline += k_line_height;
    svg += fmt::format(R"(<text x="{}" y="{}"{}>{}</text>)", box.centre.x, baseline,
                       std::exchange(is_heading, false) ? R"( font-weight="bold")" : "", escape_html(line));
  }
  return svg + "\n";
}

std::string draw_edge(Picture::Mark mark, const std::vector<Point>& route) {
  constexpr int k_head = 7;
  const Point tip = route.back();
  const int base = tip.y + (tip.y >= route.front().y ? -k_head : k_head);
  std::string path;
  for (std::size_t i = 0; i + 1 < route.size(); i += 2) {
    const Point from = route[i];
    const Point to{route[i + 1].x, i + 2 == route.size() ? base : route[i + 1].y};
    path += fmt::format("{0}{1} {2}C{1} {3} {4} {3} {4} {5}", i == 0 ? 'M' : 'L', from.x, from.y,
                        (from.y + to.y) / 2, to.x, to.y);
  }
  return fmt::format(R"(<path d="{0}" fill="none" stroke="{1}" stroke-width="{2}"{3}/>)"
                     R"(<path d="M{4} {5}L{6} {8}H{7}Z" fill="{1}"/>)"
                     "\n",
                     path, style_of(mark).stroke, mark == Picture::Mark::none ? 1.2 : 2.5,
                     mark == Picture::Mark::removed ? R"( stroke-dasharray="5 3")" : "", tip.x, tip.y,
                     tip.x - 4, tip.x + 4, base);
}

}  // namespace

std::string to_svg(const Picture& picture) {
  std::vector<Box> boxes;
  std::map<std::string_view, std::size_t> positions;
  for (const Picture::Node& node : picture.nodes) {
    positions.emplace(node.id, boxes.size());
    boxes.push_back(box_for(lines_of(node)));
  }
  std::vector<std::pair<std::size_t, std::size_t>> edges;
  std::vector<Picture::Mark> edge_marks;
  for (const Picture::Edge& edge : picture.edges) {
    if (positions.contains(edge.from) && positions.contains(edge.to) && edge.from != edge.to) {
      edges.emplace_back(positions[edge.from], positions[edge.to]);
      edge_marks.push_back(edge.mark);
    }
  }
  const Layout layout = lay_out(std::move(boxes), edges);

  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(font-family="ui-monospace, Menlo, Consolas, monospace" font-size="12" text-anchor="middle" fill="{2}">)"
      "\n",
      layout.width, layout.height, k_ink);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    svg += draw_edge(edge_marks[i], layout.routes[i]);
  }
  for (std::size_t i = 0; i < picture.nodes.size(); ++i) {
    svg += draw_node(picture.nodes[i], layout.boxes[i]);
  }
  return svg + "</svg>";
}

}  // namespace ptodiag::report
