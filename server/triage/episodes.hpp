#pragma once

#include "triage/endings.hpp"

#include <vector>

namespace ptodiag::triage {

/// An ending, with what PyPTO logged of the same failure.
struct Account {
  Ending ending;
  Errors logged;
  bool is_unmatched = false;  ///< The log holds errors that may be its own, but nothing tells which.
};

/// Cuts PyPTO's logged errors into episodes, one for each failure, and gives each ending its own. A fatal
/// episode that fits no ending gets an account to itself. The others were survived.
std::vector<Account> accounts_of(std::vector<Ending> endings, const Errors& errors, const run::Run& run);

}  // namespace ptodiag::triage
