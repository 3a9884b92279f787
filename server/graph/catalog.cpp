#include "graph/catalog.hpp"

#include "support/strings.hpp"
#include "support/yaml.hpp"

#include <map>
#include <set>
#include <unordered_map>

namespace ptodiag::graph {
namespace {

using Words = std::set<std::string, std::less<>>;

Words words_of(const Yaml& node) {
  const std::vector<std::string> words = node.words();
  return {words.begin(), words.end()};
}

struct Catalog {
  std::unordered_map<std::string, OpKind> kinds;
  std::unordered_map<std::string, Arithmetic> arithmetic;
  std::map<std::string, Words, std::less<>> changes;
  std::vector<OwnedAttribute> attributes;
  Words mixed_core_passes;
  Words numbering;
};

Catalog load() {
  const Yaml file = Yaml::built_in("knowledge/graph.yaml");
  Catalog loaded{.mixed_core_passes = words_of(file["mixed_core_passes"]),
                 .numbering = words_of(file["numbering"])};
  for (const Yaml& kind : file["opcodes"].children()) {
    for (const std::string& opcode : words_of(kind)) {
      loaded.kinds[opcode] = parse_enum<OpKind>(kind.key()).value();
    }
  }
  for (const Yaml& way : file["arithmetic"].children()) {
    for (const std::string& opcode : words_of(way)) {
      loaded.arithmetic[opcode] = parse_enum<Arithmetic>(way.key()).value();
    }
  }
  for (const Yaml& pass : file["passes"].children()) {
    loaded.changes[pass.key()] = words_of(pass);
  }
  for (const Yaml& pass : file["attributes"].children()) {
    for (const std::string& name : words_of(pass)) {
      loaded.attributes.push_back({name, pass.key()});
    }
  }
  return loaded;
}

const Catalog& catalog() {
  static const Catalog k_catalog = load();
  return k_catalog;
}

}  // namespace

OpKind kind_of(const std::string& opcode) {
  const auto found = catalog().kinds.find(opcode);
  return found == catalog().kinds.end() ? OpKind::other : found->second;
}

Arithmetic arithmetic_of(const std::string& opcode) {
  const auto found = catalog().arithmetic.find(opcode);
  return found == catalog().arithmetic.end() ? Arithmetic::other : found->second;
}

bool is_numbering(std::string_view field) {
  return catalog().numbering.contains(field);
}

std::vector<std::string> setters_of(std::string_view field) {
  static const Yaml setters = Yaml::built_in("knowledge/graph.yaml")["setters"];
  std::vector<std::string> words;
  for (const Yaml& entry : setters.children()) {
    if (contains(field, entry.key())) {
      std::ranges::copy(entry.words(), std::back_inserter(words));
    }
  }
  return words;
}

bool may_change(std::string_view pass, std::string_view what) {
  const auto found = catalog().changes.find(pass);
  return found == catalog().changes.end() ? !what.starts_with('-') : found->second.contains(what);
}

const std::vector<OwnedAttribute>& owned_attributes() {
  return catalog().attributes;
}

bool implies_mixed_cores(std::string_view pass) {
  return catalog().mixed_core_passes.contains(pass);
}

}  // namespace ptodiag::graph
