#pragma once

#include "checkout/locator.hpp"
#include "knowledge/rules.hpp"

namespace ptodiag::knowledge {

/// `other` unless a rule that has a category matches.
Category category_of(std::string_view message, const RuleBook& rules);

/// The category of a line that only says that a call failed, for when the callee's own error is not at hand:
/// the one that nearly all of the callee's errors have, else `other`.
Category category_behind(const checkout::Site& site, checkout::Locator& locator, const RuleBook& rules);

}  // namespace ptodiag::knowledge
