#include "helpers/scratch.hpp"
#include "report/layout.hpp"
#include "report/mermaid.hpp"
#include "report/svg.hpp"

#include <cstdlib>
#include <random>

namespace ptodiag::report {
namespace {

using analyse::Picture;
using testing::HasSubstr;
using testing::Not;

Picture sample() {
  return {.nodes = {{"t1", {"%1", "8x64 FP32"}},
                    {"op1", {"EXP 10001", "\"]```\n<script>.py:3"}, true, Picture::Mark::changed}},
          .edges = {{"t1", "absent"}, {"t1", "op1"}, {"op1", "t1", Picture::Mark::added}}};
}

TEST(Mermaid, MarksChangesAndKeepsLabelsText) {
  const std::string chart = to_mermaid(sample());
  EXPECT_THAT(chart, HasSubstr("n0(\"#37;1<br/>8x64 FP32\")\n"));
  EXPECT_THAT(chart, HasSubstr("#34;]#96;#96;#96;#32;#60;script#62;.py#58;3\"]:::changed\n"));
  EXPECT_THAT(chart, HasSubstr("  n0 --> n1\n  n1 ==> n0\n"));
  EXPECT_THAT(chart, HasSubstr("linkStyle 1 "));
}

TEST(Svg, MarksChangesAndKeepsLabelsText) {
  const std::string svg = to_svg(sample());
  EXPECT_THAT(svg, HasSubstr("Δ EXP 10001</text>"));
  EXPECT_THAT(svg, HasSubstr("&#60;script&#62;"));
  EXPECT_THAT(svg, Not(HasSubstr("<script")));
  EXPECT_THAT(to_svg({}), testing::EndsWith("</svg>"));
}

TEST(Layout, BoxesStayApartAndInsideAndEdgesOfAcyclicGraphsPointDown) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    std::mt19937 random(seed);
    const bool is_acyclic = seed % 2 == 0;
    std::vector<Box> boxes(2 + random() % 20);
    std::vector<std::pair<std::size_t, std::size_t>> edges;
    for (Box& box : boxes) {
      box = {40 + static_cast<int>(random() % 200), 30 + static_cast<int>(random() % 40)};
      const std::size_t from = random() % boxes.size();
      const std::size_t to = random() % boxes.size();
      if (from < to || (from > to && !is_acyclic)) {
        edges.emplace_back(from, to);
      }
    }
    const Layout layout = lay_out(boxes, edges);
    for (const Box& box : layout.boxes) {
      EXPECT_TRUE(box.centre.x >= box.width / 2 && box.centre.x + box.width / 2 <= layout.width &&
                  box.centre.y >= box.height / 2 && box.centre.y + box.height / 2 <= layout.height)
          << "seed " << seed;
      for (const Box& other : layout.boxes) {
        EXPECT_TRUE(&box == &other || 2 * std::abs(box.centre.x - other.centre.x) > box.width + other.width ||
                    2 * std::abs(box.centre.y - other.centre.y) > box.height + other.height)
            << "seed " << seed;
      }
    }
    for (const auto& route : layout.routes) {
      EXPECT_TRUE(!is_acyclic || route.front().y < route.back().y) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace ptodiag::report
