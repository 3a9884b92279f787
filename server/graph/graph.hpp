#pragma once

#include "graph/types.hpp"
#include "support/place.hpp"

#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace ptodiag::graph {

/// The bytes [start, end) of a memory.
struct AddressRange {
  std::int64_t start = 0;
  std::int64_t end = 0;

  bool empty() const { return start >= end; }
  bool operator==(const AddressRange&) const = default;
};

/// A window, `shape` at `offset`, on a raw tensor, which owns the storage and may be shared.
struct Tensor {
  enum class Role { local, incast, outcast };

  int magic = 0;
  Role role = Role::local;
  Shape shape;
  Shape offset;
  Extents valid_shape;  ///< `dynvalidshape`: the part of `shape` that holds data.
  Extents dynamic_offset;
  Memory memory = Memory::unknown;        ///< `asis`
  Memory memory_to_be = Memory::unknown;  ///< `tobe`

  int raw = 0;  ///< The raw tensor's magic. The next four fields are its own.
  Shape raw_shape;
  Dtype dtype = Dtype::unknown;
  bool is_nz = false;
  std::string symbol;  ///< For an argument of the kernel, its name.

  // In JSON dumps only.
  int mem_id = -1;  ///< Tensors with the same id share a buffer.
  AddressRange mem_range;
  bool need_alloc = false;

  /// Of the whole raw tensor, which is what gets allocated. 0 when it is dynamic.
  std::int64_t buffer_bytes() const { return bytes_of(raw_shape, dtype); }
  bool operator==(const Tensor&) const = default;
};

/// What a view, an assemble or a copy moves: its positional `attr`.
struct Transfer {
  Memory memory = Memory::unknown;  ///< The target of a view or a copy-in; the source of the others.
  Extents offset;
  Extents dynamic_offset;  ///< Views and assembles only.
  Extents shape;           ///< Copies only, like `raw_shape`.
  Extents raw_shape;
  Extents valid_shape;

  bool operator==(const Transfer&) const = default;
};

struct Attribute {
  std::string name;
  std::string value;  ///< Compact, and with 0 and 1 for booleans: "1", "[0,0,1]", "func6_0".

  bool operator==(const Attribute&) const = default;
};

struct Op {
  int magic = 0;
  std::string opcode;       ///< Without the "TILE_" of text dumps.
  std::vector<int> inputs;  ///< Tensor magics.
  std::vector<int> outputs;
  int subgraph = -1;
  Place place;  ///< As dumped: absent or inside PyPTO for an op that it inserted. See Graph::user_line().
  std::optional<Transfer> transfer;
  /// `op_attr`, by name. Also "attr" for a positional one that is no Transfer, and "sync" on a sync op.
  std::vector<Attribute> attributes;

  // In JSON dumps only.
  Shape vec_tile;   ///< Both are empty when not dumped: PyPTO 0.2 writes them on tile ops, later versions do
                    ///< not.
  Shape cube_tile;  ///< mL0, mL1, kL0, kL1a, kL1b, nL0, nL1.

  // In text dumps only.
  int scope = -1;

  /// Null when absent.
  const std::string* attribute(std::string_view name) const;
  /// An ALLOC op reserves its output's buffer and writes nothing.
  bool is_alloc() const { return opcode.ends_with("_ALLOC"); }
  /// "ADD 10024"
  std::string label() const { return opcode + " " + std::to_string(magic); }
  bool operator==(const Op&) const = default;
};

/// Names an op or a tensor in any dump of a function: a node that survives a pass keeps its magic.
struct Node {
  enum class Kind { op, tensor };
  Kind kind = Kind::op;
  int magic = 0;

  static Node op(int number) { return {Kind::op, number}; }
  static Node tensor(int number) { return {Kind::tensor, number}; }
  bool is_op() const { return kind == Kind::op; }
  auto operator<=>(const Node&) const = default;
};

/// One function as one dump shows it.
struct Function {
  /// Numbered as `graphtype`. The root holds one CALL for each subgraph, and a leaf is the callee.
  enum class Level { tensor, tile, root, leaf };
  enum class Form { json, text };

  std::string name;
  int magic = 0;
  Level level = Level::tensor;
  Form form = Form::json;
  int subgraph_count = 0;  ///< In JSON dumps only.
  std::vector<Op> ops;     ///< In dump order, which in a scheduled leaf is the order of execution.
  std::vector<Tensor> tensors;
};

/// A function with its edges indexed. They run op -> tensor -> op, since op-to-op pairs can be quadratic.
class Graph {
public:
  using Ops = std::vector<const Op*>;

  explicit Graph(Function function = {});
  Graph(Graph&&) = default;
  Graph& operator=(Graph&&) = default;
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;
  ~Graph() = default;

  const Function& function() const { return m_function; }
  const std::vector<Op>& ops() const { return m_function.ops; }
  const std::vector<Tensor>& tensors() const { return m_function.tensors; }

  /// By magic; null when there is none.
  const Op* op(int magic) const;
  const Tensor* tensor(int magic) const;

  bool has(Node node) const {
    return node.is_op() ? op(node.magic) != nullptr : tensor(node.magic) != nullptr;
  }

  /// An op's inputs and outputs, or a tensor's producers and consumers.
  std::vector<Node> neighbours(Node node) const;

  /// Of the tensor with that magic. An op that reads it twice is listed twice.
  const Ops& producers(int tensor) const { return ends_of(tensor).producers; }
  const Ops& consumers(int tensor) const { return ends_of(tensor).consumers; }

  /// The line of Python behind an op: its own, else the nearest neighbour's, looking first along the way that
  /// its data is going. Empty when no op near it has one.
  Place user_line(const Op& op) const;

private:
  struct Ends {
    const Tensor* tensor = nullptr;
    Ops producers;
    Ops consumers;
  };
  const Ends& ends_of(int tensor) const;

  Function m_function;
  std::unordered_map<int, const Op*> m_ops;
  std::unordered_map<int, Ends> m_ends;
};

}  // namespace ptodiag::graph
