#pragma once

#include "graph/types.hpp"

namespace ptodiag::graph {

/// Values for what is known only at run time.
struct Scenario {
  std::int64_t index = 0;   ///< Of every loop.
  std::int64_t length = 0;  ///< Of every dynamic axis, and whatever else is read from a tensor.
};

/// A first turn, later ones, and lengths that leave a tail under any usual tile.
constexpr std::array<Scenario, 4> k_scenarios{{{0, 13}, {1, 45}, {2, 1021}, {0, 1021}}};

/// Of expressions such as "RUNTIME_Min((sym_3-(i*16)),16)". Nothing if one cannot be read.
std::optional<Shape> evaluate(const Extents& expressions, const Scenario& scenario);

}  // namespace ptodiag::graph
