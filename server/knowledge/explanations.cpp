#include "knowledge/explanations.hpp"

#include "support/yaml.hpp"

namespace ptodiag::knowledge {
namespace {

Yaml load(const std::string& topic) {
  return Yaml::built_in("knowledge/explanations/" + topic + ".yaml");
}

}  // namespace

CodeExplanation explain_code(std::string_view canonical) {
  static const Yaml codes = load("codes");
  CodeExplanation explanation{.rule = codes[canonical]["rule"].text()};
  for (std::string_view prefix = canonical; !prefix.empty() && explanation.advice.empty();
       prefix.remove_suffix(1)) {
    explanation.advice = codes[prefix]["advice"].text();
  }
  return explanation;
}

PassExplanation explain_pass(std::string_view name) {
  static const Yaml passes = load("passes");
  const Yaml& pass = passes[name];
  return {pass["does"].text(), pass["ensures"].text(), pass["workaround"].text(), pass["avoided_by"].str()};
}

Text explain_option(std::string_view name) {
  static const Yaml options = load("options");
  return options[name].text();
}

}  // namespace ptodiag::knowledge
