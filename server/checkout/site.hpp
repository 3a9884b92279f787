#pragma once

#include "checkout/outline.hpp"
#include "support/place.hpp"

#include <string>
#include <vector>

namespace ptodiag::checkout {

constexpr int k_lines_before = 20;
constexpr int k_lines_after = 10;

/// A statement that logs, asserts or throws an error.
struct Raiser {
  const Statement* statement = nullptr;
  std::string keyword;   ///< The macro, or throw, raise or assert.
  std::string format;    ///< See format.hpp.
  std::string asserted;  ///< An assertion's condition, which some macros print.
};

/// In file order. They point into `outline`.
std::vector<Raiser> raisers_in(const Outline& outline);

/// What the source says about one statement.
struct Site {
  Place place;  ///< In the checkout.
  std::string function;
  std::string condition;  ///< On which it is reached, as an expression; for an assertion, on which it fails.
  std::vector<std::string> variables;  ///< Those of `condition`.
  std::string code_name;               ///< "TensorErr::TENSOR_MEMORY_ALLOCATION", where it names one.
  std::string outcome;  ///< What follows: "return FAILED", "raise ValueError". Empty when it carries on.
  std::string callee;   ///< Set when it only passes on that this function returned a failure.
  bool is_assertion = false;
  std::string format;
  Excerpt excerpt;
};

Site describe(const Outline& outline, const std::string& file, const Raiser& raiser);

}  // namespace ptodiag::checkout
