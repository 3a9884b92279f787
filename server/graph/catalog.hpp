#pragma once

// What knowledge/graph.yaml says of opcodes and passes.

#include "support/enums.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::graph {

enum class OpKind { other, unary, binary, reshaping, matmul, view, assemble, copy, move };
constexpr auto enum_names(OpKind) {
  return names("other", "unary", "binary", "reshaping", "matmul", "view", "assemble", "copy", "move");
}

OpKind kind_of(const std::string& opcode);

/// How an op combines its operands, where that is one of the ways that tiling relies on.
enum class Arithmetic { other, copy, sum, product, maximum, minimum };
constexpr auto enum_names(Arithmetic) {
  return names("other", "copy", "sum", "product", "maximum", "minimum");
}

Arithmetic arithmetic_of(const std::string& opcode);

/// Whether a field holds a number or a name that may differ between two compilations of one kernel.
bool is_numbering(std::string_view field);

/// Words in PyPTO's source that change a field of a node, such as "valid_shape", or that add or remove one.
std::vector<std::string> setters_of(std::string_view field);

constexpr bool is_vector(OpKind kind) {
  return kind == OpKind::unary || kind == OpKind::binary || kind == OpKind::reshaping;
}

/// Whether the op does arithmetic, on a core of either type.
constexpr bool computes(OpKind kind) {
  return is_vector(kind) || kind == OpKind::matmul;
}

/// Whether the pass has any business making that kind of change. Of an unknown pass, only dropping something
/// ("-name") is unexpected.
bool may_change(std::string_view pass, std::string_view what);

struct OwnedAttribute {
  std::string name;
  std::string pass;  ///< The one that sets it.
};
const std::vector<OwnedAttribute>& owned_attributes();

/// Whether the pass runs only where cube and vector ops may share a subgraph.
bool implies_mixed_cores(std::string_view pass);

}  // namespace ptodiag::graph
