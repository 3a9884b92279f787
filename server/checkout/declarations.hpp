#pragma once

#include "checkout/checkout.hpp"

#include <string>
#include <string_view>
#include <vector>

// The tables that differ between PyPTO's versions, read from a checkout. Each is empty if it cannot be found.

namespace ptodiag::checkout {

struct Enumerator {
  std::string enum_name;
  std::string name;
  unsigned value = 0;
};

/// The error codes, without the enums that only mark where a range starts.
std::vector<Enumerator> error_enumerators(const Checkout& checkout);

/// The registered names of the main strategy's passes, in running order.
std::vector<std::string> pipeline(const Checkout& checkout);

/// The passes that the pass manager requires to have run before `pass`.
std::vector<std::string> needs_of(const Checkout& checkout, std::string_view pass);

}  // namespace ptodiag::checkout
