#include "knowledge/passes.hpp"

#include "checkout/declarations.hpp"
#include "support/strings.hpp"
#include "support/yaml.hpp"

#include <algorithm>
#include <span>

namespace ptodiag::knowledge {
namespace {

std::string_view stem_of(std::string_view path) {
  path.remove_prefix(path.rfind('/') + 1);
  return path.substr(0, path.find('.'));
}

Pass read_pass(const Yaml& document, const Yaml& strategy, const Yaml& node) {
  const std::vector<std::string> words = node.words();
  const std::string& folder = words.front();
  Pass pass{.name = node.key(),
            .strategy = strategy.key(),
            .stage = folder.starts_with("tensor") ? Stage::tensor_graph
                     : folder.starts_with("tile") ? Stage::tile_graph
                                                  : Stage::block_graph,
            .former_stems = document["former_files"][node.key()].words(),
            .needs = document["needs"][node.key()].words()};
  for (const std::string& stem : std::span(words).subspan(1)) {
    pass.files.push_back(join(
        {"framework/src/passes", stem.ends_with("_checker") ? "pass_check" : folder, stem + ".cpp"}, "/"));
  }
  return pass;
}

std::vector<Pass> load_passes() {
  const Yaml document = Yaml::built_in("knowledge/passes.yaml");
  std::vector<Pass> passes;
  for (const Yaml& strategy : document.children()) {
    if (strategy.key() == "former_files" || strategy.key() == "needs") {
      continue;
    }
    for (const Yaml& node : strategy.children()) {
      passes.push_back(read_pass(document, strategy, node));
    }
  }
  return passes;
}

}  // namespace

const std::vector<Pass>& all_passes() {
  static const std::vector<Pass> passes = load_passes();
  return passes;
}

const Pass* find_pass(std::string_view name) {
  const auto found = std::ranges::find(all_passes(), name, &Pass::name);
  return found == all_passes().end() ? nullptr : &*found;
}

bool is_pass(std::string_view name) {
  return find_pass(name) != nullptr;
}

std::optional<std::string> pass_of_file(std::string_view base_name) {
  if (base_name.ends_with(".py")) {
    return std::nullopt;
  }
  const auto is_same = [stem = stem_of(base_name)](const std::string& file) { return stem_of(file) == stem; };
  for (const Pass& pass : all_passes()) {
    if (std::ranges::any_of(pass.files, is_same) || std::ranges::any_of(pass.former_stems, is_same)) {
      return pass.name;
    }
  }
  return std::nullopt;
}

std::vector<std::string> pipeline_of(const checkout::Checkout* checkout) {
  std::vector<std::string> pipeline =
      checkout != nullptr ? checkout::pipeline(*checkout) : std::vector<std::string>();
  if (pipeline.empty()) {
    for (const Pass& pass : all_passes()) {
      if (pass.strategy == all_passes().front().strategy) {
        pipeline.push_back(pass.name);
      }
    }
  }
  return pipeline;
}

std::vector<std::string> needs_of(std::string_view pass, const checkout::Checkout* checkout) {
  if (checkout != nullptr) {
    return checkout::needs_of(*checkout, pass);
  }
  const Pass* const known = find_pass(pass);
  return known != nullptr ? known->needs : std::vector<std::string>();
}

}  // namespace ptodiag::knowledge
