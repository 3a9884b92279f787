#pragma once

#include "python/values.hpp"
#include "support/enums.hpp"
#include "support/files.hpp"
#include "support/place.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What the agent saw inside a run's processes.

namespace ptodiag::python {

/// Another expression that takes its value from the same definition, whether or not it ran.
struct Reader {
  Extent at;
  std::string kernel;          ///< The one that it lies in, if any.
  std::string callee;          ///< The last name of the function that it is passed to, if any.
  bool is_callee_own = false;  ///< That function is the user's.
  std::size_t joins = 0;       ///< The index of the first origin that it shares.
};

/// A live value.
struct Value {
  enum class Kind { other, none, flag, integer, number, text, enumerator, symbol, tensor, list, dict, slice };
  Kind kind = Kind::other;
  std::string name;          ///< The parameter, variable or key that holds it.
  std::string text;          ///< "True", "DT_FP32", a symbol's formula; for `other`, its type.
  std::int64_t integer = 0;  ///< Also of a flag.
  std::vector<Value> items;  ///< The first 32. A slice has three.

  std::vector<std::int64_t> shape;  ///< -1 on a dynamic axis.
  std::string dtype;                ///< "FP32"
  bool is_nz = false;
  bool is_dynamic = false;  ///< It has a dynamic axis. In a script that is only read, -1 may also be unknown.
  int producer = -1;        ///< The step that made the tensor, if one did.
  bool is_contiguous = true;  ///< Of a torch tensor, as is `device`.
  std::string device;

  /// The expressions that hand it on, from its use to its definition. Empty for a default of PyPTO's. An
  /// item's start inside the last of its container's. A tensor or a symbol has only its use.
  std::vector<Extent> origin;
  /// Of a tensor that is a helper's parameter: the arguments that pass it, one for each of Step::callers.
  std::vector<Extent> passed_as;
  bool is_literal = false;      ///< The last origin is a constant, or a list or dict that is written out.
  Extent key_at;                ///< Where an option's name is written.
  std::vector<Reader> readers;  ///< Looked for only for tiles and options.

  /// Null when there is none of that name.
  const Value* item(std::string_view key) const;
};
constexpr auto enum_names(Value::Kind) {
  return names("other", "none", "flag", "integer", "number", "text", "enumerator", "symbol", "tensor", "list",
               "dict", "slice");
}

/// The tile in force at a step.
struct TileInForce {
  std::vector<std::vector<std::int64_t>>
      sizes;        ///< One list for vectors; M, K and N for cubes; none if unset.
  int setter = -1;  ///< The step that set it.
};

/// A call of PyPTO by the user's code: an op, a loop, a tile or an option. Repeats are one step.
struct Step {
  std::string name;  ///< "matmul", "set_vec_tile_shapes"; "mul" for `*`, "setitem" for `x[...] = y`.
  Extent at;
  Extent statement;             ///< The innermost that holds `at`.
  std::vector<Extent> callers;  ///< The calls of helpers that led to it from the kernel, innermost first.
  std::vector<Extent> caller_statements;  ///< One for each of `callers`.
  std::vector<Value> arguments;  ///< In PyPTO's order and by its names, a method's object being "self".
  Value result;
  TileInForce vector_tile;
  TileInForce cube_tile;
  std::int64_t times = 1;
  std::int64_t tiles = 0;  ///< The ops that it expands to each time.

  /// Null for one that is None.
  const Value* argument(std::string_view parameter) const;
  /// The tensors among its arguments, and in their lists and dicts.
  std::vector<const Value*> tensors() const;
};

struct Parameter {
  std::string name;
  Value declared;  ///< A tensor, whose shape or dtype is empty where its annotation leaves that open.
  Value lengths;   ///< The declared shape as a list, with origins.
  Value given;
};

/// The first exception of those that ended a kernel call.
struct Raised {
  std::string type;
  std::string message;
  std::vector<Extent> stack;     ///< In the kernel and its helpers, innermost first. Empty for a failed pass.
  Extent statement;              ///< The innermost that holds the first of `stack`.
  std::vector<Value> variables;  ///< Those that its function names, by their text: "rows", "tiles.block".
  int step = -1;                 ///< The one that raised it, if any.
};

struct LineCount {
  std::string file;
  int line = 0;
  std::int64_t times = 0;
};

struct KernelCall {
  std::string name;
  Extent defined_at;            ///< From `def` to the end of its body.
  std::vector<Extent> callers;  ///< Innermost first.
  std::string test;             ///< As pytest names it.
  std::vector<Extent>
      helpers;  ///< The user's functions that its text leads to. Each `text` is a name that calls one.
  std::vector<Parameter> parameters;
  std::vector<Value> options;    ///< The decorator's dicts, such as "pass_options".
  std::vector<Step> steps;       ///< In the order in which each first ran; at most about 4,000.
  std::vector<LineCount> lines;  ///< How many steps ran on each line, those past that limit too.
  bool has_ended = false;        ///< False when the process crashed in it, or was killed.
  Captured capture;              ///< On request.
  bool was_spared = false;       ///< It is so large that the agent switched our dumps off.
  std::optional<Raised> failure;

  bool succeeded() const { return has_ended && !failure; }
  /// Null for -1.
  const Step* step(int index) const;
};

struct Trace {
  /// Empty when the folder is missing. A file counts up to its first damaged line.
  static Trace read(const fs::path& folder);

  std::string python;   ///< The interpreter. Empty when no process was observed.
  std::string package;  ///< PyPTO's folder.
  /// The package's public names, such as "pypto.amax", "Tensor.sum" and "pypto.DT_FP32". A function has its
  /// parameters as a `def` lists them: "input", "dim", "keepdim=False", "*".
  std::map<std::string, std::optional<std::vector<std::string>>> names;
  std::map<std::string, std::vector<std::string>> options;  ///< The names in "runtime_options" and so on.
  std::string chip;
  std::map<std::string, std::int64_t, std::less<>> memories;  ///< Bytes of "UB", "L1", "L0A" and so on.
  std::vector<KernelCall> calls;                              ///< In the order in which they began.
  std::vector<std::string> gaps;                              ///< Why the agent stood aside, if it did.
  Values values;
  fs::path folder;

  /// The copy of a file that an Extent names, as the run saw it: with its overlay, and without later edits.
  fs::path copy_of(const fs::path& file) const { return folder / "sources" / file.relative_path(); }
};

}  // namespace ptodiag::python
