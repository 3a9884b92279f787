#pragma once

#include "analyse/script/solution.hpp"

// Editing the lists of sizes that a tile's setter is given.

namespace ptodiag::analyse {

/// With k_unknown for what is no number, and 0 for a negative one.
graph::Shape sizes_in(const Value& list);

/// Whether a size is a plain number that serves only tiles.
bool is_tunable(const Scene& scene, const Value& size);

/// Whether `size` changes along with `leader`: they share a definition, or it is computed from that.
bool follows(const Scene& scene, const Value& size, const Value& leader);

/// Makes a list of sizes `wanted`, where each is defined, and says so if that is not at `setter`. A size that
/// is k_unknown in `wanted` stays. A formula, or a name that serves more than tiles, is capped and not
/// replaced. Returns the places that it changes.
std::vector<Place> write_sizes(const Scene& scene, const Step& setter, const Value& list,
                               const graph::Shape& wanted, Change& change);

/// Blames the definitions that write_sizes() changed, and then the setter.
void blame_tile(const std::vector<Place>& changed, const Step& setter, const Text& why, Solution& solution);

}  // namespace ptodiag::analyse
