#pragma once

#include "support/files.hpp"
#include "support/place.hpp"
#include "support/text.hpp"
#include "support/warnings.hpp"
#include "triage/failure.hpp"

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::workflow {

/// A check that a step's tool reports by name, and the step to go back to when it fails.
struct Gate {
  std::string checkpoint;
  std::string back_to;  ///< Empty to go on regardless.
};

struct Step {
  std::string id;
  Text title;
  std::string tool;
  std::map<std::string, std::string> arguments;  ///< Values are spelled as on the command line.
  std::vector<Gate> gates;
  bool is_optional = false;  ///< An error of its tool does not stop the workflow.
  Place defined_at;
};

/// One file of workflows/. docs/extending.md has the format.
struct Workflow {
  std::string name;
  Text title;
  std::vector<std::string> components;     ///< `diagnose` takes it for a failure of one of these,
  std::vector<std::string> rule_prefixes;  ///< rather for one whose rule's id starts with one of these,
  std::vector<std::string> analysers;      ///< or that one of these kernel analysers follows.
  int max_returns = 1;                     ///< For each checkpoint.
  std::vector<Step> steps;
  Warnings warnings;

  const Step* step(std::string_view id) const;
};

/// A project's own first, then the built-in ones that those do not replace by name.
Result<std::vector<Workflow>> load_workflows(const std::vector<fs::path>& project_files = {});

std::vector<Text> warnings_of(const std::vector<Workflow>& workflows);

/// The workflow for a failure; pass-error when none claims it.
const Workflow& choose(const std::vector<Workflow>& workflows, const triage::Failure& failure);

}  // namespace ptodiag::workflow
