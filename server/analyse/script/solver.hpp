#pragma once

#include "analyse/script/solution.hpp"

#include <optional>
#include <span>
#include <string_view>

namespace ptodiag::analyse {

/// Looks for one kind of mistake, and returns nothing unless the script or the messages show it.
using Solve = std::optional<Solution> (*)(const Scene& scene);

struct Solver {
  std::string_view name;  ///< As a rule's `solver` spells it.
  Solve solve = nullptr;
  /// What a rule's `check` may say. For a rule that says nothing, each is tried in turn as Scene::check.
  std::vector<std::string_view> checks;
  /// Finds what is a mistake whatever the error says, and so may explain a crash or a pass's vague error.
  Solve audit = nullptr;
  /// Judges by the values alone, and so looks at whatever the agent saw a kernel's own code raise, when the
  /// rule's solver finds nothing. It is then given no check.
  bool examines_raise = false;
};

/// A file of analyse/solvers/ ends with `const Registration k_name({"name", solve_name});`.
struct Registration {
  explicit Registration(Solver solver);
};

/// By name.
std::span<const Solver> all_solvers();

/// The solvers and checks that a project's rules name and that do not exist, each with its file and line.
std::vector<Text> unknown_solvers(const knowledge::RuleBook& rules);

}  // namespace ptodiag::analyse
