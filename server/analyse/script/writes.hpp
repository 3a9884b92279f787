#pragma once

#include "analyse/script/code.hpp"

#include <optional>
#include <vector>

// Where a kernel puts what it computes. PyPTO does not check `out[:] = value` against `out`, so a change has
// to.

namespace ptodiag::analyse {

/// A step that puts one tensor into another.
struct Write {
  const Value* source = nullptr;
  const Value* target = nullptr;
  const Value* offsets = nullptr;  ///< A list of offsets, or a subscript's key. Null for `move`.
  bool is_whole = false;           ///< `target[:] = source`, or `move`.
};

std::optional<Write> write_of(const Step& step);

/// The same, in code that may not have run.
struct WrittenCode {
  Code source;
  Code target;
  bool is_whole = false;
};

std::optional<WrittenCode> write_of(const Code& code);

/// A write that an expression's value goes on to.
struct Destination : WrittenCode {
  Value tensor;             ///< The target.
  bool keeps_dtype = true;  ///< Nothing on the way chooses another.
  bool keeps_shape = true;  ///< Only elementwise ops lie on the way.
  bool is_direct = true;    ///< No other tensor is combined with it, and so none broadcasts it.
};

/// Follows `code` through names and ops, and out of the helpers that `callers` called, innermost first.
std::vector<Destination> destinations_of(const Scene& scene, const Code& code, std::vector<Extent> callers);

/// False when a result of that shape cannot be what these take.
bool fits(const graph::Shape& shape, const std::vector<Destination>& destinations);

/// Whether the kernel, or a helper that it passes it to, writes into a parameter, or may.
bool may_be_written(const Scene& scene, std::string_view parameter);

/// Whether a write lays out its data otherwise than its target does, although PyPTO may accept it.
bool is_misshapen(const Write& write);

}  // namespace ptodiag::analyse
