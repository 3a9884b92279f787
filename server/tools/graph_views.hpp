#pragma once

// The answers of inspect_graph, each as rows.

#include "graph/trail.hpp"
#include "tools/call.hpp"

#include <functional>
#include <vector>

namespace ptodiag::tools {

/// One page of a list that may be very long: only the rows on it are made.
class Page {
public:
  Page(std::size_t offset, std::size_t limit) : m_offset(offset), m_limit(limit) {}

  void add(const std::function<Json()>& make_row);

  const Json& rows() const { return m_rows; }
  std::size_t total() const { return m_total; }
  /// Where the next page starts.
  std::size_t end() const { return m_offset + m_rows.size(); }

private:
  std::size_t m_offset;
  std::size_t m_limit;
  std::size_t m_total = 0;
  std::size_t m_bytes = 0;
  Json m_rows = Json::array();
};

/// The node with all its fields, then what is next to it.
void list_node(const graph::Graph& graph, graph::Node node, Page& page);

void list_violations(const graph::State& state, Language language, Page& page);

/// The total of each memory, then the buffers.
void list_live_buffers(const graph::Graph& graph, const graph::Op& op, Page& page);

/// Unexpected changes first, then other changes, then what was added and removed.
void list_changes(const graph::State& before, const graph::State& after, Page& page);

/// These two return what could not be read.
Result<std::vector<Text>> list_passes(const graph::FunctionDumps& function, const Context& context,
                                      Page& page);
Result<std::vector<Text>> list_history(const graph::FunctionDumps& function, graph::Spot spot,
                                       const Context& context, Page& page);

}  // namespace ptodiag::tools
