#include "analyse/script/solver.hpp"
#include "support/strings.hpp"

namespace ptodiag::analyse {
namespace {

/// The value of sg_set_scope: an id, or (id, flag, flag).
struct Scope {
  const Step* setter = nullptr;
  const Value* value = nullptr;  ///< Null for a step that does not set it.
  std::optional<std::int64_t> id;
  std::pair<bool, bool> flags;

  static Scope read(const Step& step) {
    Scope scope{&step, step.argument("sg_set_scope")};
    const bool has_flags = scope.value != nullptr && scope.value->items.size() == 3;
    if (const Value* id = has_flags ? scope.value->items.data() : scope.value;
        id != nullptr && id->kind == Value::Kind::integer) {
      scope.id = id->integer;
    }
    if (has_flags) {
      scope.flags = {scope.value->items[1].integer != 0, scope.value->items[2].integer != 0};
    }
    return scope;
  }
};

std::optional<Solution> match_scope_flags(const Scene& scene) {
  const auto id = parse_integer<std::int64_t>(scene.finding.fact("scope")).value_or(-1);
  Scope first;
  Solution solution(scene);
  for (const Step& step : scene.call.steps) {
    const Scope scope = Scope::read(step);
    if (scope.id != id || scope.value->origin.empty()) {
      continue;
    }
    first = first.id ? first : scope;
    if (scope.flags != (id < 0 ? Scope() : first).flags) {
      const std::string legal = id < 0 ? "-1" : scene.text(*first.value);
      solution.state = say("fixes.scope_flags", {{"line", scene.line_name(step.at)},
                                                 {"given", scene.text(*scope.value)},
                                                 {"legal", legal},
                                                 {"id", id}});
      solution.advise(step.at.place(), say("fixes.write", {{"call", "sg_set_scope=" + legal}}));
      solution.replace(scope.value->origin[0], legal);
      solution.blame(step.at.place(), say("fixes.sets", {{"name", "sg_set_scope"}}));
      solution.blame(first.setter->at.place(), say("fixes.opens_scope"));
    }
  }
  return solution.lines.empty() ? std::nullopt : std::optional(solution);
}

std::optional<Solution> split_scope(const Scene& scene) {
  const auto id = parse_integer<std::int64_t>(scene.finding.fact("scope"));
  const Step* first = nullptr;
  Scope scope;
  for (const Step& op : scene.call.steps) {
    scope = Scope::read(op).value != nullptr ? Scope::read(op) : scope;
    if (core_of(op) == Core::none || !id || scope.id != id) {
      continue;
    }
    first = first != nullptr ? first : &op;
    if (core_of(op) == core_of(*first)) {
      continue;
    }
    const std::string call = scene.api("set_pass_options", op.at.file) + "(sg_set_scope=-1)";
    const bool is_cube = core_of(op) == Core::cube;
    Solution solution(scene);
    solution.state = say("fixes.scope_mixed", {{"setter", scene.line_name(scope.setter->at)},
                                               {"cube", scene.line_name((is_cube ? op : *first).at)},
                                               {"vector", scene.line_name((is_cube ? *first : op).at)}});
    if (op.statement == first->statement) {
      solution.advise(op.at.place(), say("fixes.split_statement", {{"call", call}}));
    } else {
      solution.advise(op.at.place(), say("fixes.insert", {{"call", call}}));
      solution.insert_before(op.statement, call);
    }
    solution.blame(scope.setter->at.place(), say("fixes.opens_scope"));
    solution.blame(op.at.place(), say("fixes.changes_core"));
    return solution;
  }
  return std::nullopt;
}

std::optional<Solution> solve_scope(const Scene& scene) {
  return scene.check == "flags" ? match_scope_flags(scene) : split_scope(scene);
}

const Registration k_scope_solver({"scope", solve_scope, {"flags", "cores"}});

}  // namespace
}  // namespace ptodiag::analyse
