#pragma once

#include "analyse/analysers.hpp"
#include "analyse/decide.hpp"

namespace ptodiag::analyse {

/// What is decided from `claims` and those of `analysers`, in turn.
inline Finding analysed(const Failure& failure, const Run& run, std::initializer_list<Analyser> analysers,
                        Claims claims = {}, const knowledge::Rule* rule = nullptr,
                        const checkout::Checkout* checkout = nullptr) {
  for (const Analyser analyser : analysers) {
    std::ranges::move(analyser({decide(failure, claims), run, rule, checkout, Context()}),
                      std::back_inserter(claims));
  }
  return decide(failure, claims);
}

}  // namespace ptodiag::analyse
