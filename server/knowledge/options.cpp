#include "knowledge/options.hpp"

#include "support/strings.hpp"
#include "support/yaml.hpp"

#include <algorithm>

namespace ptodiag::knowledge {
namespace {

std::vector<Option> load_options() {
  const Yaml document = Yaml::built_in("knowledge/options.yaml");
  std::vector<Option> options;
  for (const Yaml& group : document.children()) {
    for (const Yaml& node : group.children()) {
      std::vector<std::string> range = node["range"].strings();
      range.resize(2);
      options.push_back({.name = node.key(),
                         .group = group.key(),
                         .minimum = parse_integer<std::int64_t>(range[0]),
                         .maximum = parse_integer<std::int64_t>(range[1]),
                         .lowest_key = parse_integer<std::int64_t>(node["lowest_key"].str()),
                         .choices = node["choices"].strings(),
                         .default_value = node["default"].str(),
                         .passes = node["passes"].strings()});
    }
  }
  return options;
}

std::string simplified(std::string_view name) {
  const std::string letters = replace_all(to_lower(name.substr(name.rfind('.') + 1)), "_", "");
  return replace_all(replace_all(letters, "bylabel", ""), "byfunc", "");
}

}  // namespace

Text Option::valid_values() const {
  if (!choices.empty()) {
    std::vector<Text> shown;
    shown.reserve(choices.size());
    for (const std::string& choice : choices) {
      shown.emplace_back(choice.empty() ? "\"\"" : choice);
    }
    return say("ranges.one_of", {{"choices", list_of(shown)}});
  }
  if (!minimum) {
    return {};
  }
  const Text range = maximum ? say("ranges.between", {{"minimum", *minimum}, {"maximum", *maximum}})
                             : say("ranges.at_least", {{"minimum", *minimum}});
  return lowest_key ? say("ranges.dict", {{"lowest_key", *lowest_key}, {"range", range}}) : range;
}

const std::vector<Option>& all_options() {
  static const std::vector<Option> options = load_options();
  return options;
}

const Option* find_option(std::string_view name) {
  const auto found = std::ranges::find(all_options(), simplified(name),
                                       [](const Option& option) { return simplified(option.name); });
  return found == all_options().end() ? nullptr : &*found;
}

}  // namespace ptodiag::knowledge
