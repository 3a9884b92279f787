#include "analyse/script/solver.hpp"
#include "analyse/script/writes.hpp"

#include <set>

namespace ptodiag::analyse {
namespace {

/// The mention of `name` from which an expression is computed, through any assignments between them.
Code read_of(const Scene& scene, const Code& expression, std::string_view name) {
  std::vector<Code> pending{expression};
  std::set<const Expression*> seen;
  while (!pending.empty()) {
    const Code next = pending.back();
    pending.pop_back();
    for (const Code& part : next.flattened()) {
      if (part->kind == Expression::Kind::name && part->text == name) {
        return part;
      }
      if (const Code value = part.definition();
          value && value_of(scene, value).kind == Value::Kind::tensor && seen.insert(&*value).second) {
        pending.push_back(value);
      }
    }
  }
  return {};
}

std::optional<Solution> solve_cycle(const Scene& scene) {
  // A cycle that first shows inside a pass was not in the kernel as written.
  for (const Step* step : scene.finding.pass.empty() ? scene.steps() : std::vector<const Step*>()) {
    const auto write = write_of(*step);
    if (!write || write->is_whole) {
      continue;
    }
    const Code at = Code::at(scene, step->at);
    const auto written = write_of(at->kind == Expression::Kind::subscript ? at.parent() : at);
    if (const Code read = written ? read_of(scene, written->source, written->target.text()) : Code()) {
      const TextArgs args{{"name", read->text}, {"read", read->line}, {"write", step->at.line}};
      Solution solution(scene);
      solution.state = say("fixes.cycle", args);
      solution.advise(step->at.place(), say("fixes.break_cycle", args));
      solution.blame(step->at.place(), say("fixes.writes_back", args));
      solution.blame(read.place(), say("fixes.reads", args));
      solution.blame(scene.maker_of(*write->target).place(), say("fixes.defines", args));
      return solution;
    }
  }
  return std::nullopt;
}

const Registration k_cycle_solver({"cycle", solve_cycle});

}  // namespace
}  // namespace ptodiag::analyse
