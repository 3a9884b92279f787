#include "support/resources.hpp"

#include <algorithm>
#include <iterator>

namespace ptodiag {

std::optional<Resource> find_resource(std::string_view name) {
  const auto resources = all_resources();
  const auto found = std::ranges::find(resources, name, &Resource::name);
  return found == resources.end() ? std::nullopt : std::optional(*found);
}

Resource resource(std::string_view name) {
  return find_resource(name).value();
}

std::vector<Resource> resources_under(std::string_view prefix) {
  std::vector<Resource> found;
  std::ranges::copy_if(all_resources(), std::back_inserter(found),
                       [&](const Resource& each) { return each.name.starts_with(prefix); });
  return found;
}

}  // namespace ptodiag
