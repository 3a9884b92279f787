#pragma once

#include "graph/types.hpp"
#include "support/yaml.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace ptodiag::analyse {

/// knowledge/operations.yaml
const Yaml& operations();

/// Whether a list of operations(), such as "reductions", has `name`.
bool is_listed(std::string_view list, std::string_view name);

/// From "FP16" or "DT_FP16".
graph::Dtype parse_dtype(std::string_view name);

bool is_floating(graph::Dtype dtype);

/// The narrowest that two can be computed in. A long integer and a float meet in FP32, which has the range of
/// both.
graph::Dtype common_dtype(graph::Dtype first, graph::Dtype second);

/// Whether a cast from `narrow` to `wide` keeps every value.
bool holds_all(graph::Dtype wide, graph::Dtype narrow);

/// The dtypes to cast to in turn, ending with `to`. Empty when no casts lead there.
std::vector<graph::Dtype> cast_route(graph::Dtype from, graph::Dtype to);

/// A dtype that an op is known to take, near the one that it rejected. `opcode` is as its error spells it.
std::optional<graph::Dtype> accepted_dtype(std::string_view opcode, graph::Dtype rejected);

}  // namespace ptodiag::analyse
