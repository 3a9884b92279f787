#include "graph/cycles.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace ptodiag::graph {
namespace {

using Vertex = std::size_t;
using Successors = std::vector<std::vector<Vertex>>;

/// Depth first, on a stack of its own: a chain of ops can be longer than the call stack allows.
std::vector<Vertex> find_cycle(const Successors& successors) {
  enum class Seen : char { no, on_path, done };
  std::vector<Seen> seen(successors.size(), Seen::no);
  std::vector<std::size_t> edges_taken(successors.size());
  std::vector<Vertex> path;
  for (Vertex start = 0; start < successors.size(); ++start) {
    if (seen[start] == Seen::no) {
      path.push_back(start);
    }
    while (!path.empty()) {
      const Vertex at = path.back();
      seen[at] = Seen::on_path;
      if (edges_taken[at] == successors[at].size()) {
        seen[at] = Seen::done;
        path.pop_back();
      } else if (const Vertex next = successors[at][edges_taken[at]++]; seen[next] == Seen::on_path) {
        return {std::ranges::find(path, next), path.end()};
      } else if (seen[next] == Seen::no) {
        path.push_back(next);
      }
    }
  }
  return {};
}

/// One op for each subgraph among `ops`.
std::map<int, const Op*> by_subgraph(const Graph::Ops& ops) {
  std::map<int, const Op*> found;
  for (const Op* op : ops) {
    if (op->subgraph >= 0) {
      found.emplace(op->subgraph, op);
    }
  }
  return found;
}

/// Subgraphs, joined through the tensors that cross between them.
class SubgraphEdges {
public:
  /// A tensor that one subgraph both writes and reads must not lead from it back to itself, so such a reader
  /// is joined to the other writers directly. The rest go through one vertex for the tensor, to stay linear.
  void add(const Graph& graph, int tensor) {
    const auto writers = by_subgraph(graph.producers(tensor));
    const auto readers = by_subgraph(graph.consumers(tensor));
    if (writers.empty() || readers.empty() ||
        (writers.size() == 1 && readers.size() == 1 && writers.begin()->first == readers.begin()->first)) {
      return;
    }
    const Vertex hub = new_vertex();
    for (const auto& [id, writer] : writers) {
      connect(vertex_of(id), hub, {writer});
    }
    for (const auto& [id, reader] : readers) {
      if (!writers.contains(id)) {
        connect(hub, vertex_of(id), {reader});
        continue;
      }
      for (const auto& [other, writer] : writers) {
        if (other != id) {
          connect(vertex_of(other), vertex_of(id), {writer, reader});
        }
      }
    }
  }

  Graph::Ops cycle() const {
    std::vector<Vertex> vertices = find_cycle(m_successors);
    const auto is_subgraph = [&](Vertex vertex) {
      return std::ranges::any_of(m_vertices, [&](const auto& entry) { return entry.second == vertex; });
    };
    std::ranges::rotate(vertices, std::ranges::find_if(vertices, is_subgraph));
    Graph::Ops ops;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      const Graph::Ops& along = m_ops.at({vertices[i], vertices[(i + 1) % vertices.size()]});
      ops.insert(ops.end(), along.begin(), along.end());
    }
    return ops;
  }

private:
  Vertex new_vertex() {
    m_successors.emplace_back();
    return m_successors.size() - 1;
  }

  Vertex vertex_of(int subgraph) {
    const auto found = m_vertices.find(subgraph);
    return found != m_vertices.end() ? found->second : m_vertices[subgraph] = new_vertex();
  }

  void connect(Vertex from, Vertex to, const Graph::Ops& ops) {
    if (m_ops.try_emplace({from, to}, ops).second) {
      m_successors[from].push_back(to);
    }
  }

  Successors m_successors;
  std::map<int, Vertex> m_vertices;
  std::map<std::pair<Vertex, Vertex>, Graph::Ops> m_ops;
};

}  // namespace

Graph::Ops find_op_cycle(const Graph& graph) {
  // The ops come first, and the tensors after them.
  const std::size_t op_count = graph.ops().size();
  Successors successors(op_count + graph.tensors().size());
  const auto vertex_of = [&](const Op* op) { return static_cast<Vertex>(op - graph.ops().data()); };
  for (std::size_t i = 0; i < graph.tensors().size(); ++i) {
    const int magic = graph.tensors()[i].magic;
    for (const Op* producer : graph.producers(magic)) {
      successors[vertex_of(producer)].push_back(op_count + i);
    }
    for (const Op* consumer : graph.consumers(magic)) {
      successors[op_count + i].push_back(vertex_of(consumer));
    }
  }
  Graph::Ops ops;
  for (const Vertex vertex : find_cycle(successors)) {
    if (vertex < op_count) {
      ops.push_back(&graph.ops()[vertex]);
    }
  }
  return ops;
}

Graph::Ops find_subgraph_cycle(const Graph& graph) {
  SubgraphEdges edges;
  for (const Tensor& tensor : graph.tensors()) {
    edges.add(graph, tensor.magic);
  }
  return edges.cycle();
}

}  // namespace ptodiag::graph
