#include "workflow/workflow.hpp"

#include "knowledge/taxonomy.hpp"
#include "support/resources.hpp"
#include "support/strings.hpp"
#include "support/yaml.hpp"

#include <algorithm>
#include <iterator>

namespace ptodiag::workflow {
namespace {

/// A checkpoint is a name, or `{name: ..., back_to: ...}`.
Result<Gate> read_gate(const Yaml& node, const Workflow& so_far) {
  if (node.kind() == Yaml::Kind::scalar) {
    return Gate{.checkpoint = node.str()};
  }
  TRY(node.require_keys({"name"}, {"back_to"}));
  if (node["back_to"] && so_far.step(node["back_to"].str()) == nullptr) {
    return node["back_to"].mistake(say("workflow.not_an_earlier_step", {{"step", node["back_to"].str()}}));
  }
  return Gate{node["name"].str(), node["back_to"].str()};
}

Result<Step> read_step(const Yaml& node, const Workflow& so_far) {
  TRY(node.require_keys({"id", "tool"}, {"title", "arguments", "checkpoints", "optional"}));
  Step step{.id = node["id"].str(),
            .title = node["title"] ? node["title"].text() : node["tool"].text(),
            .tool = node["tool"].str(),
            .is_optional = node["optional"].boolean().value_or(false),
            .defined_at = node.place()};
  if (so_far.step(step.id) != nullptr) {
    return node.mistake(say("workflow.repeated_step", {{"step", step.id}}));
  }
  for (const Yaml& argument : node["arguments"].children()) {
    TRY(argument.require(Yaml::Kind::scalar));
    step.arguments.emplace(argument.key(), argument.str());
  }
  if (node["checkpoints"]) {
    TRY(node["checkpoints"].require(Yaml::Kind::list));
  }
  for (const Yaml& checkpoint : node["checkpoints"].children()) {
    TRY_ASSIGN(Gate gate, read_gate(checkpoint, so_far));
    step.gates.push_back(std::move(gate));
  }
  return step;
}

void note_warnings(const Yaml& node, Warnings& warnings) {
  warnings.check(node["title"].require_text());
  warnings.check(node["components"].require_among(enum_names(knowledge::Component{})));
  warnings.check(node["analysers"].require_among(enum_names(knowledge::KernelAnalyser{})));
  for (const Yaml& step : node["steps"].children()) {
    warnings.check(step["title"].require_text());
    warnings.check(step["optional"].boolean().map([](bool) {}));
    warnings.check(step["arguments"] ? step["arguments"].require(Yaml::Kind::map) : Result<>());
  }
}

Result<Workflow> read_workflow(const Yaml& node) {
  constexpr int k_most_returns = 5;
  TRY(node.require_keys({"name", "steps"},
                        {"title", "components", "rule_prefixes", "analysers", "max_returns"}));
  TRY(node["steps"].require(Yaml::Kind::list));
  Workflow workflow{.name = node["name"].str(),
                    .title = node["title"].text(),
                    .components = node["components"].strings(),
                    .rule_prefixes = node["rule_prefixes"].strings(),
                    .analysers = node["analysers"].strings()};
  if (const Yaml& limit = node["max_returns"]) {
    workflow.max_returns = parse_integer(limit.str()).value_or(-1);
    if (workflow.max_returns < 0 || workflow.max_returns > k_most_returns) {
      return limit.mistake(say("workflow.bad_max_returns", {{"most", k_most_returns}}));
    }
  }
  for (const Yaml& step_node : node["steps"].children()) {
    TRY_ASSIGN(Step step, read_step(step_node, workflow));
    workflow.steps.push_back(std::move(step));
  }
  if (workflow.steps.empty()) {
    return node["steps"].mistake(say("workflow.no_steps"));
  }
  return workflow;
}

}  // namespace

const Step* Workflow::step(std::string_view id) const {
  const auto found = std::ranges::find(steps, id, &Step::id);
  return found == steps.end() ? nullptr : &*found;
}

Result<std::vector<Workflow>> load_workflows(const std::vector<fs::path>& project_files) {
  std::vector<Workflow> workflows;
  const auto add = [&](const Yaml& document, Warnings warnings) -> Result<> {
    TRY_ASSIGN(Workflow workflow, read_workflow(document));
    note_warnings(document, warnings);
    workflow.warnings = std::move(warnings);
    if (std::ranges::find(workflows, workflow.name, &Workflow::name) == workflows.end()) {
      workflows.push_back(std::move(workflow));
    }
    return {};
  };
  for (const fs::path& file : project_files) {
    Warnings warnings;
    TRY_ASSIGN(const Yaml document, Yaml::load(file, warnings));
    TRY(add(document, std::move(warnings)));
  }
  for (const Resource& resource : resources_under("workflows/")) {
    TRY(add(Yaml::built_in(resource.name), {}));
  }
  return workflows;
}

std::vector<Text> warnings_of(const std::vector<Workflow>& workflows) {
  std::vector<Text> warnings;
  for (const Workflow& workflow : workflows) {
    std::ranges::copy(workflow.warnings.all(), std::back_inserter(warnings));
  }
  return warnings;
}

const Workflow& choose(const std::vector<Workflow>& workflows, const triage::Failure& failure) {
  const auto claim = [&](const Workflow& workflow) {
    if (std::ranges::any_of(workflow.rule_prefixes,
                            [&](const std::string& prefix) { return failure.rule_id.starts_with(prefix); })) {
      return 4;
    }
    if (const auto analyser = failure.method.analyser;
        analyser && std::ranges::count(workflow.analysers, name_of(*analyser)) > 0) {
      return 3;
    }
    if (std::ranges::find(workflow.components, name_of(failure.component)) != workflow.components.end()) {
      return 2;
    }
    return workflow.name == "pass-error" ? 1 : 0;
  };
  return *std::ranges::max_element(workflows, {}, claim);
}

}  // namespace ptodiag::workflow
