#include "analyse/graphs/pictures.hpp"

#include "graph/describe.hpp"
#include "graph/diff.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <utility>

namespace ptodiag::analyse {
namespace {

using graph::Graph;
using graph::Node;
using Mark = Picture::Mark;

constexpr std::size_t k_max_nodes = 16;
constexpr std::size_t k_max_centres = 8;
constexpr std::size_t k_max_fan = 4;
constexpr std::size_t k_max_changes = 3;

/// Breadth first from the centres, along the edges of either graph, so that both sides show the same nodes.
std::vector<Node> surroundings(std::vector<Node> nodes, const std::vector<const Graph*>& graphs) {
  constexpr int k_hops = 2;
  nodes.resize(std::min(nodes.size(), k_max_centres));
  const std::size_t limit = std::max(k_max_nodes, 3 * nodes.size());
  std::size_t next = 0;
  for (int hop = 0; hop < k_hops; ++hop) {
    for (const std::size_t end = nodes.size(); next < end; ++next) {
      for (const Graph* graph : graphs) {
        const std::vector<Node> around = graph->neighbours(nodes[next]);
        for (std::size_t i = 0; i < std::min(around.size(), k_max_fan) && nodes.size() < limit; ++i) {
          if (std::ranges::find(nodes, around[i]) == nodes.end()) {
            nodes.push_back(around[i]);
          }
        }
      }
    }
  }
  return nodes;
}

std::string id_of(Node node) {
  return (node.is_op() ? "op" : "t") + replace_all(std::to_string(node.magic), "-", "m");
}

std::vector<std::string> label_lines(const Graph& graph, Node node) {
  std::vector<std::string> lines{graph::label_of(graph, node)};
  if (!node.is_op()) {
    lines.push_back(graph::describe(graph, node).substr(lines.front().size() + 1));
    return lines;
  }
  const graph::Op& op = *graph.op(node.magic);
  const std::string subgraph = op.subgraph >= 0 ? " g:" + std::to_string(op.subgraph) : "";
  if (const std::string where(trim(graph.user_line(op).brief() + subgraph)); !where.empty()) {
    lines.push_back(where);
  }
  return lines;
}

/// Adds this side's value of each field that differs. Edges show the operands.
void show_changes(const Graph& shown, const Graph& other, Node node, Picture::Node& drawn) {
  std::size_t listed = 0;
  for (const graph::Change& change : graph::diff_node(other, shown, node)) {
    drawn.mark = Mark::changed;
    if (change.field != "inputs" && change.field != "outputs" && change.field != "producers" &&
        listed++ < k_max_changes) {
      drawn.label.push_back(
          shorten(change.field + " = " + (change.after.empty() ? "(none)" : change.after), 44));
    }
  }
}

bool has_edge(const Graph& graph, int magic, std::vector<int> graph::Op::* side, int tensor) {
  const graph::Op* op = graph.op(magic);
  return op != nullptr && std::ranges::count(op->*side, tensor) > 0;
}

}  // namespace

Picture draw(Text title, const std::vector<Node>& nodes, const Graph& shown, const Graph* other,
             bool is_before) {
  const Graph& twin = other != nullptr ? *other : shown;
  const Mark only_here = is_before ? Mark::removed : Mark::added;
  std::vector<Node> drawn = surroundings(nodes, {is_before ? &twin : &shown, is_before ? &shown : &twin});
  std::erase_if(drawn, [&](Node node) { return !shown.has(node); });

  Picture picture{.title = std::move(title)};
  for (const Node node : drawn) {
    const bool is_centre = std::ranges::find(nodes, node) != nodes.end();
    Picture::Node box{id_of(node), label_lines(shown, node), node.is_op(),
                      is_centre ? Mark::focus : Mark::none};
    if (twin.has(node)) {
      show_changes(shown, twin, node, box);
    } else {
      box.mark = only_here;
    }
    picture.nodes.push_back(std::move(box));

    for (const Node tensor : node.is_op() ? drawn : std::vector<Node>()) {
      for (const auto side : {&graph::Op::inputs, &graph::Op::outputs}) {
        if (!tensor.is_op() && has_edge(shown, node.magic, side, tensor.magic)) {
          const bool is_input = side == &graph::Op::inputs;
          picture.edges.push_back({id_of(is_input ? tensor : node), id_of(is_input ? node : tensor),
                                   has_edge(twin, node.magic, side, tensor.magic) ? Mark::none : only_here});
        }
      }
    }
  }
  return picture;
}

}  // namespace ptodiag::analyse
