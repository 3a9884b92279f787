#include "analyse/script/solver.hpp"

#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::analyse {
namespace {

std::vector<Solver>& registered_solvers() {
  static std::vector<Solver> solvers;
  return solvers;
}

}  // namespace

Registration::Registration(Solver solver) {
  std::vector<Solver>& solvers = registered_solvers();
  solvers.insert(std::ranges::upper_bound(solvers, solver.name, {}, &Solver::name), std::move(solver));
}

std::span<const Solver> all_solvers() {
  return registered_solvers();
}

std::vector<Text> unknown_solvers(const knowledge::RuleBook& rules) {
  std::vector<std::string_view> known;
  std::ranges::transform(all_solvers(), std::back_inserter(known), &Solver::name);
  std::vector<Text> warnings;
  for (const knowledge::Rule* rule : rules.rules()) {
    const auto require = [&](const std::string& value, const std::vector<std::string_view>& choices) {
      if (!value.empty() && std::ranges::count(choices, value) == 0) {
        const TextArgs args{{"value", value}, {"choices", join({choices.begin(), choices.end()}, ", ")}};
        warnings.push_back(sentences({rule->defined_at.str() + ":", say("support.not_a_choice", args)}));
      }
    };
    require(rule->method.solver, known);
    if (const auto solver = std::ranges::find(all_solvers(), rule->method.solver, &Solver::name);
        solver != all_solvers().end()) {
      require(rule->method.check, solver->checks);
    }
  }
  return warnings;
}

}  // namespace ptodiag::analyse
