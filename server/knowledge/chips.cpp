#include "knowledge/chips.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"
#include "support/yaml.hpp"

#include <algorithm>

namespace ptodiag::knowledge {
namespace {

const Yaml& entry_for(std::string_view soc) {
  static const Yaml document = Yaml::built_in("knowledge/chips.yaml");
  return *std::ranges::find_if(document.children(),
                               [&](const Yaml& chip) { return Pattern(chip["soc"].str()).found_in(soc); });
}

}  // namespace

Chip::Chip(std::string_view soc) : m_entry(&entry_for(soc)) {}

std::int64_t Chip::capacity(std::string_view memory) const {
  return parse_integer((*m_entry)["memories"][memory].str()).value_or(0);
}

std::vector<std::string> Chip::matmul_dtypes(std::string_view input, std::string_view role) const {
  return (*m_entry)["matmul"][input][role].strings();
}

}  // namespace ptodiag::knowledge
