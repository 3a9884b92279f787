#pragma once

#include "python/values.hpp"
#include "support/text.hpp"

namespace ptodiag::analyse {

/// The most telling thing about an error's shape.
enum class Symptom { non_finite, unwritten, transposed, factor, offset, reordered, off_by_one, part, all };
constexpr auto enum_names(Symptom) {
  return names("non-finite", "unwritten", "transposed", "factor", "offset", "reordered", "off-by-one", "part",
               "all");
}

Symptom telling_symptom(const python::ErrorShape& error);

/// Which elements are wrong, and how. `mismatch` has an error.
Text describe_mismatch(const python::Comparison& mismatch);

/// The op that first made a NaN or an Inf, or null.
const python::OpValues* first_non_finite(const python::Comparison& mismatch);

/// The likeliest first, by what usually causes the symptom.
std::vector<const python::Variation*> ranked_variations(const python::Comparison& mismatch);

/// What to check for when no edit is found.
Text usual_causes(Symptom symptom);

}  // namespace ptodiag::analyse
