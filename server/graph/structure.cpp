#include "graph/structure.hpp"

#include "graph/catalog.hpp"
#include "support/pattern.hpp"

#include <fmt/format.h>

#include <map>

namespace ptodiag::graph {
namespace {

/// Each round takes in the ops one step further off.
constexpr int k_rounds = 3;

using Signatures = std::vector<std::pair<std::size_t, PlacedOp>>;

void add_portable(const Fields& fields, const std::string& prefix, Fields& portable) {
  // Symbols such as sym_22_dim_0 and loop_idx_5 are numbered too.
  static const Pattern serial(R"((sym|idx|func)_?\d+)");
  for (const auto& [name, value] : fields) {
    if (!is_numbering(name)) {
      portable.push_back(
          {prefix + name, value.find('_') == std::string::npos ? value : serial.replace_all(value, R"(\1)")});
    }
  }
}

std::size_t combined(std::size_t seed, std::size_t value) {
  return (seed * 1'000'003U) ^ (value + (seed >> 7U));
}

/// For each round, a signature of every op. Round 0 has only the op itself and its operands.
std::array<Signatures, k_rounds> signatures_of(const State& state) {
  std::array<Signatures, k_rounds> rounds;
  for (const LoadedGraph& piece : state.pieces) {
    const Graph& graph = *piece.graph;
    std::unordered_map<const Op*, std::size_t> known;
    for (const Op& op : graph.ops()) {
      for (const auto& [name, value] : portable_fields(graph, op)) {
        known[&op] = combined(known[&op], std::hash<std::string>()(name + value));
      }
    }
    for (Signatures& round : rounds) {
      std::map<int, std::size_t> subgraphs;
      for (const Op& op : graph.ops()) {
        round.emplace_back(known[&op], PlacedOp{&piece, &op});
        subgraphs[op.subgraph] += op.subgraph >= 0 ? known[&op] : 0;
      }
      std::unordered_map<const Op*, std::size_t> next;
      for (const Op& op : graph.ops()) {
        std::size_t& signature = next[&op] = combined(known[&op], subgraphs[op.subgraph]);
        for (const int input : op.inputs) {
          std::size_t producers = graph.consumers(input).size();  // In any order.
          std::ranges::for_each(graph.producers(input),
                                [&](const Op* producer) { producers += known[producer]; });
          signature = combined(signature, producers);
        }
      }
      known = std::move(next);
    }
  }
  return rounds;
}

std::vector<PlacedOp> unmatched(const Signatures& own, const Signatures& other) {
  std::unordered_map<std::size_t, int> counts;
  std::ranges::for_each(other, [&](const auto& entry) { ++counts[entry.first]; });
  std::vector<PlacedOp> left;
  for (const auto& [signature, op] : own) {
    if (--counts[signature] < 0) {
      left.push_back(op);
    }
  }
  return left;
}

}  // namespace

Fields portable_fields(const Graph& graph, const Op& op) {
  Fields portable;
  add_portable(fields_of(op), "", portable);
  for (const auto& [side, operands] : {std::pair("input", &op.inputs), {"output", &op.outputs}}) {
    for (std::size_t i = 0; i < operands->size(); ++i) {
      if (const Tensor* tensor = graph.tensor((*operands)[i])) {
        add_portable(fields_of(*tensor), fmt::format("{} {} ", side, i), portable);
      }
    }
  }
  return portable;
}

StructuralDifference compare_structure(const State& first, const State& second) {
  const auto own = signatures_of(first);
  const auto other = signatures_of(second);
  StructuralDifference difference;
  for (std::size_t round = 0; round < own.size() && difference.empty(); ++round) {
    difference = {unmatched(own.at(round), other.at(round)), unmatched(other.at(round), own.at(round))};
  }
  return difference;
}

}  // namespace ptodiag::graph
