#pragma once

#include "support/environment.hpp"

#include <string>
#include <vector>

namespace ptodiag::process {

/// The variables that a command first got from its caller, so that it can be run in the same way from any
/// shell. An empty one stands for the present caller's.
struct Inheritance {
  Environment variables;
  std::vector<std::string> secrets;  ///< Only their names are kept. Each caller supplies the values.

  static Inheritance from_caller();

  /// With the present caller's secrets, and its settings for ptodiag itself.
  Environment restored() const;
  std::vector<std::string> missing_secrets() const;
  /// The variables that bear on PyPTO and that the present caller has otherwise, and so not as a rerun has.
  std::vector<std::string> differences() const;
};

}  // namespace ptodiag::process
