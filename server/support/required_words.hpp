#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ptodiag {

/// Texts of which every match of an RE2 expression holds at least one: the longest plain run of each
/// outermost alternative. Where it cannot tell, one of them is empty.
std::vector<std::string> required_words(std::string_view expression);

}  // namespace ptodiag
