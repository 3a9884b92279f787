#include "analyse/solvers/operands.hpp"

#include "support/strings.hpp"

namespace ptodiag::analyse {

std::string name_in_code(const Scene& scene, const Value& argument) {
  return argument.origin.empty() ? argument.name : shorten(scene.text(argument), k_max_name_bytes);
}

Solution about_operands(const Scene& scene, const Step& step, const Value& left, const Value& right) {
  Solution solution(scene);
  solution.blame(step.at.place(), say("fixes.combines"));
  std::vector<Text> descriptions;
  for (const Value* operand : {&left, &right}) {
    const std::string name = name_in_code(scene, *operand);
    descriptions.push_back(
        say("fixes.operand", {{"name", name}, {"shape", shape_text(*operand)}, {"dtype", operand->dtype}}));
    solution.blame(scene.maker_of(*operand).place(), say("fixes.defines", {{"name", name}}));
  }
  solution.state =
      say("fixes.operands", {{"line", step.at.line}, {"left", descriptions[0]}, {"right", descriptions[1]}});
  return solution;
}

}  // namespace ptodiag::analyse
