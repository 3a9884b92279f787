#pragma once

// The values inside a JSON dump. These throw simdjson_error on a value of the wrong type.

#include "graph/graph.hpp"

#include <simdjson.h>

#include <optional>
#include <string>
#include <vector>

namespace ptodiag::graph::json {

using simdjson::dom::array;
using simdjson::dom::element;
using simdjson::dom::object;

/// PyPTO writes some negative numbers as unsigned.
inline std::int64_t integer(element value) {
  return value.is_int64() ? std::int64_t(value) : static_cast<std::int64_t>(std::uint64_t(value));
}

inline int small_integer(element value) {
  return static_cast<int>(integer(value));
}

template <typename Number = std::int64_t>
std::vector<Number> integers(array values) {
  std::vector<Number> numbers;
  numbers.reserve(values.size());
  for (const element value : values) {
    numbers.push_back(static_cast<Number>(integer(value)));
  }
  return numbers;
}

/// A number outside the enum reads as `unknown`, its last member.
template <typename Enum>
Enum enumerator(element value) {
  const std::int64_t number = integer(value);
  return number >= 0 && number < static_cast<int>(Enum::unknown) ? static_cast<Enum>(number) : Enum::unknown;
}

/// A list of symbolic scalars, each written out as in text dumps.
Extents extents(array scalars);

/// As Attribute::value.
std::string compact(element value);

/// Nothing when `attr` has the layout of neither a view or assemble, nor a copy.
std::optional<Transfer> transfer(array attr);

}  // namespace ptodiag::graph::json
