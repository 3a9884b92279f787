#include "knowledge/callee_errors.hpp"

#include "checkout/format.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::knowledge {
namespace {

constexpr std::size_t k_agreeing_percent = 75;

}  // namespace

Category category_of(std::string_view message, const RuleBook& rules) {
  const auto match = rules.match(message);
  return match ? match->rule->category.value_or(Category::other) : Category::other;
}

Category category_behind(const checkout::Site& site, checkout::Locator& locator, const RuleBook& rules) {
  std::vector<Category> known;
  for (const checkout::Site& cause : locator.causes_of(site)) {
    known.push_back(category_of(replace_all(cause.format, {&checkout::k_hole, 1}, "0"), rules));
  }
  const std::size_t unknown = std::erase(known, Category::other);
  const auto agreed = std::ranges::find_if(known, [&](Category category) {
    return 100 * static_cast<std::size_t>(std::ranges::count(known, category)) >=
           k_agreeing_percent * known.size();
  });
  return agreed != known.end() && known.size() >= unknown ? *agreed : Category::other;
}

}  // namespace ptodiag::knowledge
