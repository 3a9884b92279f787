#include "tools/graph/views.hpp"

#include "graph/buffers.hpp"
#include "graph/describe.hpp"
#include "graph/history.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <utility>

namespace ptodiag::tools {
namespace {

using graph::Change;
using graph::Graph;
using graph::Node;
using graph::State;

constexpr std::size_t k_max_value_bytes = 160;

Json node_row(const Graph& graph, Node node, const char* relation, bool has_fields) {
  constexpr std::size_t k_max_fields = 32;
  Json row = {{"relation", relation}, {"node", graph::describe(graph, node)}};
  const graph::Op* op = node.is_op() ? graph.op(node.magic) : nullptr;
  if (const Place line = op != nullptr ? graph.user_line(*op) : Place(); !line.empty()) {
    row["user_line"] = line.brief();
  }
  if (has_fields && graph.has(node)) {
    const graph::Fields fields = op != nullptr ? fields_of(*op) : fields_of(*graph.tensor(node.magic));
    for (std::size_t i = 0; i < std::min(fields.size(), k_max_fields); ++i) {
      row["fields"][fields[i].name] = shorten(fields[i].value, k_max_value_bytes);
    }
  }
  return row;
}

Json buffer_row(const Graph& graph, const graph::Buffer& buffer) {
  const graph::Tensor& tensor = *buffer.tensors.front();
  Json row = {{"memory", name_of(buffer.memory)},
              {"bytes", buffer.bytes},
              {"id", buffer.id},
              {"tensor", graph::describe(tensor)},
              {"from", graph.ops()[buffer.first_use].label()},
              {"until", graph.ops()[buffer.last_use].label()}};
  if (!tensor.mem_range.empty()) {
    row["range"] = {tensor.mem_range.start, tensor.mem_range.end};
  }
  return row;
}

Json pass_row(const State& earlier, const State& later) {
  Json row = {{"pass", graph::pass_names(earlier, later)}};
  std::array<std::size_t, 3> counts{};
  graph::diff(earlier, later, [&](const graph::LoadedGraph&, Change&& change) {
    ++counts.at(static_cast<std::size_t>(change.kind));
  });
  for (const auto& [name, count] :
       {std::pair{"added", counts[0]}, {"removed", counts[1]}, {"changed", counts[2]}}) {
    if (count > 0) {
      row[name] = count;
    }
  }
  for (const graph::Invariant& invariant : graph::all_invariants()) {
    if (later.breaks(invariant) != earlier.breaks(invariant) &&
        invariant.holds_at(later.moment.phase().stage)) {
      row[later.breaks(invariant) ? "breaks" : "repairs"].push_back(invariant.id);
    }
  }
  // Where dumps are missing, the row is not about one pass's result.
  if (const graph::DumpPoint& at = later.moment;
      row.contains("breaks") && (at.side == graph::Side::before || row["pass"] != at.pass().name)) {
    row["seen_at"] = {{"pass", at.pass().name}, {"side", at.side}};
  }
  return row;
}

/// Calls `step` for each two states in a row, the last two first.
Result<std::vector<Text>> walk_steps(const graph::FunctionDumps& function, const Context& context,
                                     const std::function<void(const State&, const State&)>& step) {
  State later;
  const auto visit = [&](const State& earlier) {
    if (!later.pieces.empty()) {
      step(earlier, later);
    }
    later = earlier;
  };
  return graph::walk_back(function, visit, context);
}

}  // namespace

void list_node(const Graph& graph, Node node, Page& page) {
  const auto add = [&](Node each, const char* relation, bool has_fields) {
    page.add([&] { return node_row(graph, each, relation, has_fields); });
  };
  const auto add_ops = [&](const Graph::Ops& ops, const char* relation) {
    for (const graph::Op* op : ops) {
      add(Node::op(op->magic), relation, false);
    }
  };
  add(node, "self", true);
  const std::vector itself{node.magic};
  const std::vector<int>& inputs = node.is_op() ? graph.op(node.magic)->inputs : itself;
  const std::vector<int>& outputs = node.is_op() ? graph.op(node.magic)->outputs : itself;
  for (std::size_t i = 0; node.is_op() && i < inputs.size() + outputs.size(); ++i) {
    const bool is_input = i < inputs.size();
    add(Node::tensor(is_input ? inputs[i] : outputs[i - inputs.size()]), is_input ? "input" : "output", true);
  }
  std::ranges::for_each(inputs, [&](int tensor) { add_ops(graph.producers(tensor), "producer"); });
  std::ranges::for_each(outputs, [&](int tensor) { add_ops(graph.consumers(tensor), "consumer"); });
}

void list_violations(const State& state, Language language, Page& page) {
  for (const graph::LoadedGraph& piece : state.pieces) {
    for (const graph::Violation& violation : *piece.violations) {
      page.add([&] {
        return Json{{"invariant", violation.invariant->id},
                    {"graph", piece.dump->part_name()},
                    {"text", violation.text.in(language)}};
      });
    }
  }
}

void list_live_buffers(const Graph& graph, const graph::Op& op, Page& page) {
  const std::vector<graph::Buffer> buffers = graph::live_buffers(graph, op);
  std::map<graph::Memory, std::uint64_t> totals;
  for (const graph::Buffer& buffer : buffers) {
    totals[buffer.memory] += static_cast<std::uint64_t>(buffer.bytes);
  }
  for (const auto& total : totals) {
    page.add([&] { return Json{{"memory", name_of(total.first)}, {"total_bytes", total.second}}; });
  }
  for (const graph::Buffer& buffer : buffers) {
    page.add([&] { return buffer_row(graph, buffer); });
  }
}

void list_changes(const State& before, const State& after, Page& page) {
  enum Group : std::size_t { unexpected, changed, added_or_removed };
  std::array<std::vector<std::pair<const graph::LoadedGraph*, Change>>, 3> groups;
  graph::diff(before, after, [&](const graph::LoadedGraph& piece, Change&& change) {
    const Group group = change.is_unexpected_of(after.moment.pass().name) ? unexpected
                        : change.kind == Change::Kind::changed            ? changed
                                                                          : added_or_removed;
    groups.at(group).emplace_back(&piece, std::move(change));
  });
  for (const auto& group : groups) {
    for (const auto& entry : group) {
      page.add([&] {
        Json row = {{"graph", entry.first->dump->part_name()}, {"change", entry.second.str()}};
        if (&group == &groups[unexpected]) {
          row["unexpected"] = true;
        }
        return row;
      });
    }
  }
}

Result<std::vector<Text>> list_passes(const graph::FunctionDumps& function, const Context& context,
                                      Page& page) {
  std::vector<Json> rows;
  if (function.is_unfinished()) {
    rows.push_back({{"pass", function.passes.back().name}, {"unfinished", true}});
  }
  auto problems = walk_steps(function, context, [&](const State& earlier, const State& later) {
    if (earlier.moment.passes_done() < later.moment.passes_done()) {
      rows.push_back(pass_row(earlier, later));
    }
  });
  std::for_each(rows.rbegin(), rows.rend(), [&](const Json& row) { page.add([&] { return row; }); });
  return problems;
}

Result<std::vector<Text>> list_history(const graph::FunctionDumps& function, graph::NodeId spot,
                                       const Context& context, Page& page) {
  graph::History history(spot);
  auto problems = walk_steps(
      function, context, [&](const State& earlier, const State& later) { history.record(earlier, later); });
  for (const graph::Event& event : history.events()) {
    page.add([&] { return Json{{"pass", event.pass}, {"change", event.change.str()}}; });
  }
  return problems;
}

}  // namespace ptodiag::tools
