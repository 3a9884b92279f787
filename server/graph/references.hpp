#pragma once

#include "graph/trail.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::graph {

/// What an error's text says about the graph, before it is known which numbers are what.
class References {
public:
  explicit References(std::string_view text);

  /// The ops that the text spells out with their opcode, in order. `place` is set where it quotes one.
  const std::vector<Op>& spelled_ops() const { return m_spelled_ops; }

  /// Whether the text names the attribute, in any style: "GetLastUse" names last_use.
  bool mentions(std::string_view attribute) const;

  /// The nodes that the numbers stand for, ops first, each kind in the order of the text. A tensor's number
  /// may be a magic, a raw tensor or a memory id: it means the operands of the named ops that fit any of
  /// these, else every tensor that does.
  std::vector<NodeId> resolve(const State& state) const;

  bool names_subgraph(int id) const;

  /// The first op of each subgraph that the text names.
  std::vector<NodeId> resolve_subgraphs(const State& state) const;

private:
  /// A number with the word before it, in lower case: "tensor [43]", "SUB[10016]", "opmagic: 10016".
  struct Number {
    std::string word;
    int value = 0;
  };
  std::vector<const LoadedGraph*> pieces_meant(const State& state) const;
  std::vector<NodeId> resolve_ops(const std::vector<const LoadedGraph*>& pieces) const;
  bool describes(const Tensor& tensor) const;

  std::vector<Number> m_numbers;
  std::vector<Op> m_spelled_ops;
  std::vector<AddressRange> m_ranges;
  std::optional<Memory> m_memory;  ///< Of the ranges.
  std::string m_letters;           ///< In lower case, without underscores.
};

}  // namespace ptodiag::graph
