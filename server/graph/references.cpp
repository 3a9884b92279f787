#include "graph/references.hpp"

#include "support/lists.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <initializer_list>
#include <set>

namespace ptodiag::graph {
namespace {

constexpr int k_first_op_magic = 10000;
constexpr std::size_t k_max_resolved = 64;

bool ends_with_any(std::string_view word, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(endings, [&](std::string_view ending) { return word.ends_with(ending); });
}

bool names_function(std::string_view word) {
  return word == "funcmagic" || word == "function";
}

bool names_op(std::string_view word, const Op& op) {
  return word == "!" || word == "magic" || word == "consumer" || word == "producer" || word == "op" ||
         ends_with_any(word, {"opmagic", "operation", letters_of(op.opcode), "assembleddr", "assembleub"});
}

bool names_tensor(std::string_view word, int number, const Tensor& tensor) {
  if (word == "%" || ends_with_any(word, {"incast", "outcast", "tensormagic"})) {
    return number == tensor.magic;
  }
  if (word == "@" || ends_with_any(word, {"raw", "rawtensor", "rawmagic"})) {
    return number == tensor.raw;
  }
  if (ends_with_any(word, {"memid", "buffer"})) {
    return number == tensor.mem_id;
  }
  return (word == "magic" || ends_with_any(word, {"tensor", "input", "output", "operand"})) &&
         (number == tensor.magic || number == tensor.raw || number == tensor.mem_id);
}

void add_spot(std::vector<NodeId>& spots, NodeId spot) {
  add_once(spots, spot, k_max_resolved);
}

}  // namespace

References::References(std::string_view text) : m_letters(letters_of(text)) {
  static const Pattern k_number(R"((?:([A-Za-z]\w*)[ :=#\[(]+|([!%@]))(\d{1,9})\b)");
  static const Pattern k_op(
      R"((?:/\* ([^\n*]+?):(\d+)(?::\d+)? \*/\s*[^!\n]*)?!(\d+) (?:TILE_)?([\w.]+)\(g:|\b([A-Z][A-Z0-9_]+[a-z]?)\[(\d{5,9})\])");
  static const Pattern k_range(R"((?:buf_type=(\w+), )?range_start=(\d+), range_end=(\d+))");

  for (const Match& match : k_number.search_all(text)) {
    m_numbers.push_back({letters_of(match[1].empty() ? match[2] : match[1]), match.integer(3)});
  }
  for (const Match& match : k_op.search_all(text)) {
    const bool is_quoted = !match[3].empty();
    Op op{.magic = match.integer(is_quoted ? 3 : 6), .opcode = match.str(is_quoted ? 4 : 5)};
    op.place = {match.str(1), match.integer(2)};
    if (op.magic >= k_first_op_magic && op.opcode != "OP" &&
        std::ranges::count(m_spelled_ops, op.magic, &Op::magic) == 0) {
      m_spelled_ops.push_back(std::move(op));
    }
  }
  for (const Match& match : k_range.search_all(text)) {
    m_memory = parse_enum<Memory>(match[1]);
    m_ranges.push_back({match.integer64(2), match.integer64(3)});
  }
}

bool References::mentions(std::string_view attribute) const {
  constexpr std::size_t k_shortest_telling_name = 6;
  const std::string name = replace_all(letters_of(attribute), "opattr", "");
  return contains(m_letters,
                  name.size() >= k_shortest_telling_name ? name : "attribute " + letters_of(attribute));
}

std::vector<const LoadedGraph*> References::pieces_meant(const State& state) const {
  std::vector<const LoadedGraph*> all;
  for (const LoadedGraph& piece : state.pieces) {
    const auto is_named = [&](const Number& number) {
      return number.word == "leaf"
                 ? number.value == piece.leaf()
                 : names_function(number.word) && number.value == piece.graph->function().magic;
    };
    if (std::ranges::any_of(m_numbers, is_named)) {
      return {&piece};
    }
    all.push_back(&piece);
  }
  return all;
}

std::vector<NodeId> References::resolve_ops(const std::vector<const LoadedGraph*>& pieces) const {
  std::vector<NodeId> spots;
  for (const Number& number : m_numbers) {
    const auto spelled = std::ranges::find(m_spelled_ops, number.value, &Op::magic);
    for (const LoadedGraph* piece : pieces) {
      const Op* op = piece->graph->op(number.value);
      // The failing pass may have turned a view into a copy, but an opcode tells apart the ops of two leaves.
      if (op != nullptr &&
          (spelled == m_spelled_ops.end() ? names_op(number.word, *op)
                                          : pieces.size() == 1 || spelled->opcode == op->opcode)) {
        add_spot(spots, {piece->leaf(), Node::op(op->magic)});
      }
    }
  }
  return spots;
}

bool References::describes(const Tensor& tensor) const {
  return std::ranges::any_of(m_numbers,
                             [&](const Number& each) {
                               const bool may_be = each.value == tensor.magic || each.value == tensor.raw ||
                                                   each.value == tensor.mem_id;
                               return may_be && names_tensor(each.word, each.value, tensor);
                             }) ||
         (std::ranges::count(m_ranges, tensor.mem_range) > 0 &&
          m_memory.value_or(tensor.memory) == tensor.memory);
}

std::vector<NodeId> References::resolve(const State& state) const {
  const std::vector<const LoadedGraph*> pieces = pieces_meant(state);
  const std::vector<NodeId> ops = resolve_ops(pieces);
  std::vector<NodeId> spots = ops;
  for (const NodeId& op : ops) {
    const Graph& graph = *state.piece(op.leaf)->graph;
    for (const Node operand : graph.neighbours(op.node)) {
      if (graph.has(operand) && describes(*graph.tensor(operand.magic))) {
        add_spot(spots, {op.leaf, operand});
      }
    }
  }
  for (const LoadedGraph* piece : ops.empty() ? pieces : std::vector<const LoadedGraph*>()) {
    for (const Tensor& tensor : piece->graph->tensors()) {
      if (describes(tensor)) {
        add_spot(spots, {piece->leaf(), Node::tensor(tensor.magic)});
      }
    }
  }
  return spots;
}

bool References::names_subgraph(int id) const {
  return std::ranges::any_of(m_numbers, [&](const Number& number) {
    return number.value == id && ends_with_any(number.word, {"subgraph", "subgraphid", "color"});
  });
}

std::vector<NodeId> References::resolve_subgraphs(const State& state) const {
  std::vector<NodeId> spots;
  std::set<int> seen;
  for (const LoadedGraph& piece : state.pieces) {
    for (const Op& op : piece.graph->ops()) {
      if (seen.insert(op.subgraph).second && names_subgraph(op.subgraph)) {
        add_spot(spots, {piece.leaf(), Node::op(op.magic)});
      }
    }
  }
  return spots;
}

}  // namespace ptodiag::graph
