#include "knowledge/api.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

namespace ptodiag::knowledge {
namespace {

Api load_api(Release release) {
  const Yaml document = Yaml::built_in("knowledge/api.yaml");
  Api api;
  for (const Yaml& section : {document["both"], document[name_of(release)]}) {
    for (const Yaml& holder : section.children()) {
      for (const Yaml& function : holder["functions"].children()) {
        api[holder.key() + "." + function.key()] = function.strings();
      }
      for (const std::string& name : holder["others"].strings()) {
        api[holder.key() + "." + name];
      }
    }
  }
  return api;
}

}  // namespace

const Api& api_of(Release release) {
  static const Api wheel = load_api(Release::wheel);
  static const Api master = load_api(Release::master);
  return release == Release::wheel ? wheel : master;
}

std::optional<std::string> parameters_in(const checkout::Checkout& checkout, const std::string& function) {
  static const Pattern line_break(R"(\s*\n\s*)");
  const Pattern definition(R"((?ms)^def )" + Pattern::quote(function) +
                           R"(\(\s*(.*?),?\s*\)(?: *->[^\n]*)?:$)");
  for (const std::string& file : checkout.files()) {
    const std::string source = file.starts_with("python/pypto/") && !contains(file, "/frontend/") &&
                                       !contains(file, "/pil/") && file.ends_with(".py")
                                   ? checkout.read(file)
                                   : "";
    // Overloads come first.
    if (const std::vector<Match> matches = definition.search_all(source); !matches.empty()) {
      return line_break.replace_all(matches.back()[1], " ");
    }
  }
  return std::nullopt;
}

Text limits_of(std::string_view function) {
  static const Yaml limits = Yaml::built_in("knowledge/explanations/functions.yaml");
  return limits[function].text();
}

const Yaml& idioms() {
  static const Yaml document = Yaml::built_in("knowledge/idioms.yaml");
  return document;
}

}  // namespace ptodiag::knowledge
