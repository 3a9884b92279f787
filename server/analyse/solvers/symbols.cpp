#include "analyse/script/code.hpp"
#include "analyse/script/solver.hpp"
#include "analyse/solvers/operands.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

// Python's own functions and operators on values that exist only at run time, and floats for lengths.

namespace ptodiag::analyse {
namespace {

constexpr std::string_view k_symbol_name = "symbol";

bool is_builtin(const Code& call, std::string_view name, std::size_t least_arguments) {
  const auto is_plain = [](const Code& given) { return given->key().empty() && !given->is_unpacking(); };
  return call->is_call(name) && (!call.receiver() || call.receiver().text() == "math") &&
         call->arguments().size() >= least_arguments && std::ranges::all_of(call.arguments(), is_plain);
}

/// A comparison, or whatever else is 0 or 1.
bool is_truth(const Code& code) {
  return (code->kind == Expression::Kind::operation &&
          contains(" < > <= >= == != ", " " + code->text + " ")) ||
         (code->kind == Expression::Kind::call && code->text.starts_with("is_loop_"));
}

/// `and`, `or` and `not` as arithmetic. Empty for a mix of them, or for operands that are not 0 or 1.
std::string as_arithmetic(const Code& code, std::string_view joint) {
  if (code->is_operation(joint) && joint != "not") {
    const std::string left = as_arithmetic(code.part(0), joint);
    const std::string right = as_arithmetic(code.part(1), joint);
    return left.empty() || right.empty() ? "" : left + (joint == "and" ? " * " : " + ") + right;
  }
  if (code->is_operation("not") && code->parts[0].kind == Expression::Kind::nothing &&
      is_truth(code.part(1))) {
    return "(" + code.part(1).operand() + " == 0)";
  }
  return is_truth(code) && !code.part(0)->is_operation("not") ? code.operand() : "";
}

/// What says the same of symbols. Empty when this is nothing that Python does for itself.
std::string for_symbols(const Scene& scene, const Code& code) {
  const std::string file = code.place().file;
  const Code first = code.part(1);
  if (is_builtin(code, "min", 2) || is_builtin(code, "max", 2)) {
    std::string text = first.text();
    for (std::size_t index = 2; index < code->parts.size(); ++index) {
      text = fmt::format("{}({}, {})", scene.api(code->text, file), text, code.part(index).text());
    }
    return text;
  }
  if (is_builtin(code, "ceil", 1) && first->is_operation("/")) {
    return fmt::format("({} + {} - 1) // {}", first.part(0).operand(), first.part(1).operand(),
                       first.part(1).operand());
  }
  if (is_builtin(code, "int", 1) || is_builtin(code, "floor", 1)) {
    return first->is_operation("/") ? first.part(0).operand() + " // " + first.part(1).operand()
                                    : first.text();
  }
  if (is_builtin(code, "range", 1) && code.statement().keyword == "for") {
    return scene.api("loop", file) + code.text().substr(code.part(0).text().size());
  }
  return code->is_operation("and") || code->is_operation("or") || code->is_operation("not")
             ? as_arithmetic(code, code->text)
             : "";
}

bool is_parsed_by_pypto(const Code& code) {
  const python::Function* function = code.script().function_at(code->line);
  return function != nullptr &&
         (function->is_kernel || contains(code.script().line_text(function->first_line), ".function"));
}

Solution about_symbol(const Scene& scene, const Code& code, const std::string& text) {
  Solution solution(scene);
  solution.state =
      say("fixes.symbolic_use", {{"line", code->line}, {"code", shorten(code.text(), k_max_name_bytes * 2)}});
  solution.blame(code.place(), say("fixes.raises"));
  rewrite(solution, code, text);
  return solution;
}

std::optional<Solution> check_symbol(const Scene& scene) {
  const Code raising = Code::raising(scene);
  const python::Statement* statement = raising ? &raising.statement() : scene.script.statement_at(scene.line);
  const Code whole = statement == nullptr ? Code()
                     : raising            ? raising.with(&statement->body)
                                          : Code(scene.script, &statement->body);
  const bool is_branch = whole && (statement->keyword == "if" || statement->keyword == "elif");
  // In a kernel the parser adds pypto.cond, and in a plain helper nothing does.
  if (is_branch && whole->is_call("cond") && is_parsed_by_pypto(whole)) {
    Solution solution = about_symbol(scene, whole, whole.part(1).text());
    solution.state = say("fixes.cond_twice", {{"line", whole->line}});
    return solution;
  }
  if (scene.finding.method.solver != k_symbol_name) {
    return std::nullopt;
  }
  // Python puts the error of `a and b and c` at any of its parts.
  Code outer = raising;
  while (outer.parent()->is_operation("and") || outer.parent()->is_operation("or")) {
    outer = outer.parent();
  }
  for (const Code& code : raising ? std::vector{outer} : whole.flattened()) {
    if (const std::string text = code->kind == Expression::Kind::nothing ? "" : for_symbols(scene, code);
        !text.empty()) {
      return about_symbol(scene, code, text);
    }
  }
  if (is_branch && !whole->is_call("cond") && !is_parsed_by_pypto(whole) && scene.is_live) {
    const std::string text = for_symbols(scene, whole);
    return about_symbol(
        scene, whole,
        fmt::format("{}({})", scene.api("cond", whole.place().file), text.empty() ? whole.text() : text));
  }
  return std::nullopt;
}

bool is_whole(const Value& value) {
  const auto number = parse_double(value.text);
  return number && *number == std::floor(*number);
}

/// Makes a float the integer that it equals, where it is defined. False when it is not known to be one.
bool make_integer(const Scene& scene, const Code& use, const Value& value, Change& change, int depth = 0) {
  constexpr int k_max_depth = 8;
  const bool is_followed = value.origin.size() > 1;
  if (value.is_literal && is_whole(value) && !value.origin.empty()) {
    const std::string text = value.text.substr(0, value.text.find('.'));
    change.advise(value.origin.back().place(), say("fixes.write", {{"call", text}}));
    change.replace(value.origin.back(), text);
    return true;
  }
  const Code code = is_followed        ? Code::at(scene, value.origin.back())
                    : use.definition() ? use.definition()
                                       : use;
  // `(n + block - 1) / block` rounds up by rounding down.
  const bool is_division = code->is_operation("/");
  const bool rounds_up = is_division && replace_all(code.part(0).text(), " ", "").ends_with("-1)");
  std::vector<Code> floats;
  for (std::size_t index = 0; code->kind == Expression::Kind::operation && index < 2; ++index) {
    if (value_of(scene, code.part(index)).kind == Value::Kind::number) {
      floats.push_back(code.part(index));
    }
  }
  if (is_division && floats.empty() && (rounds_up || is_whole(value))) {
    rewrite(change, code, code.part(0).text() + " // " + code.part(1).text());
    return true;
  }
  Change inner = change;
  const auto mends = [&](const Code& part) {
    return make_integer(scene, part, value_of(scene, part), inner, depth + 1);
  };
  if (!is_division && !floats.empty() && depth < k_max_depth && std::ranges::all_of(floats, mends)) {
    change = inner;
    return true;
  }
  if (code && is_whole(value)) {
    rewrite(change, code, "int(" + code.text() + ")");
  }
  return code && is_whole(value);
}

void add_floats(const Value& value, std::vector<Value>& floats) {
  if (value.kind == Value::Kind::number) {
    floats.push_back(value);
  }
  for (const Value& item : value.items) {
    add_floats(item, floats);
  }
}

/// The floats that the failing call takes as lengths, offsets or counts, each with its use.
std::vector<Value> floats_for_integers(const Scene& scene, const Code& raising) {
  std::vector<Value> floats;
  const Step* step = scene.call.step(scene.call.failure->step);
  for (const Value& argument : step != nullptr ? step->arguments : std::vector<Value>()) {
    if (is_listed("counts", argument.name) && step->name != "arange") {
      add_floats(argument, floats);
    }
  }
  // The bounds of a slice have no origins, and `range` and a symbol's arithmetic are no steps.
  std::erase_if(floats, [](const Value& value) { return value.origin.empty(); });
  const bool takes_integers = raising->kind == Expression::Kind::subscript || raising->is_call("range") ||
                              (step == nullptr && raising->kind == Expression::Kind::operation &&
                               value_of(scene, raising).kind == Value::Kind::symbol);
  std::vector<Code> parts = raising->kind == Expression::Kind::operation
                                ? std::vector{raising.part(0), raising.part(1)}
                                : raising.arguments();
  for (std::size_t index = 0; takes_integers && index < parts.size(); ++index) {
    const Code part = parts[index];
    if (part->is_operation(":")) {
      parts.insert(parts.end(), {part.part(0), part.part(1)});
    } else if (Value value = value_of(scene, part); value.kind == Value::Kind::number) {
      value.origin = value.origin.empty() ? std::vector{part.extent()} : value.origin;
      floats.push_back(std::move(value));
    }
  }
  return floats;
}

std::optional<Solution> check_floats(const Scene& scene) {
  const Code raising = Code::raising(scene);
  const std::vector<Value> floats = raising ? floats_for_integers(scene, raising) : std::vector<Value>();
  if (floats.empty()) {
    return std::nullopt;
  }
  Solution solution(scene);
  solution.state =
      say("fixes.float_count",
          {{"line", raising->line}, {"name", name_in_code(scene, floats[0])}, {"value", floats[0].text}});
  solution.blame(floats[0].origin.back().place(),
                 say("fixes.defines", {{"name", name_in_code(scene, floats[0])}}));
  solution.blame(raising.place(), say("fixes.raises"));
  Change change(scene);
  if (std::ranges::all_of(floats, [&](const Value& value) {
        return make_integer(scene, Code::of(scene, value), value, change);
      })) {
    offer(solution, {change});
  } else {
    solution.advise(floats[0].origin.back().place(), say("fixes.round_count"));
  }
  return solution;
}

std::optional<Solution> solve_symbol(const Scene& scene) {
  const auto solution = check_symbol(scene);
  return solution ? solution : check_floats(scene);
}

const Registration k_symbol_solver({.name = k_symbol_name, .solve = solve_symbol, .examines_raise = true});

}  // namespace
}  // namespace ptodiag::analyse
