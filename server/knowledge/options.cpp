#include "knowledge/options.hpp"

#include "checkout/checkout.hpp"
#include "support/json.hpp"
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

void read_declaration(const checkout::Checkout& checkout, Option& option) {
  const Json schema = parse_json(checkout.read("framework/src/interface/configs/tile_fwk_config_schema.json"))
                          .value_or(Json());
  const Json groups = schema.is_object() ? schema.value("properties", Json::object()) : Json::object();
  for (const auto& [group, entry] : groups.items()) {
    if (entry.contains("properties") && entry["properties"].contains(option.name)) {
      const Json& declared = entry["properties"][option.name];
      option.is_declared = true;
      option.group = group + "_options";
      read_field(declared, "minimum", option.minimum);
      read_field(declared, "maximum", option.maximum);
      read_field(declared, "label", option.label);
      return;
    }
  }
}

std::string simplified(std::string_view name) {
  const std::string letters = letters_of(name.substr(name.rfind('.') + 1));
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

std::optional<Option> option_of(std::string_view name, const checkout::Checkout* checkout) {
  const Option* const known = find_option(name);
  Option option = known != nullptr ? *known : Option{.name = std::string(name)};
  if (checkout != nullptr) {
    read_declaration(*checkout, option);
  }
  return known != nullptr || option.is_declared ? std::optional(option) : std::nullopt;
}

}  // namespace ptodiag::knowledge
