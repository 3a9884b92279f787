#include "analyse/script/solver.hpp"
#include "analyse/script/writes.hpp"
#include "analyse/solvers/casts.hpp"
#include "analyse/solvers/operands.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace ptodiag::analyse {
namespace {

using graph::Dtype;

Dtype dtype_of(const Value& tensor) {
  return parse_dtype(tensor.dtype);
}

/// The expression that converts `text`, in the words of `code`'s file. Empty when no casts lead there.
std::string converted(const Scene& scene, const Code& code, Dtype from, Dtype to,
                      std::string_view mode = {}) {
  const std::string file = code.place().file;
  std::string text = code.text();
  if (from == Dtype::boolean) {
    text = fmt::format("{}({}, 1.0, 0.0)", scene.api("where", file), text);
    from = Dtype::fp32;
  }
  std::vector<Dtype> route = from == to ? std::vector<Dtype>() : cast_route(from, to);
  if (from != to && route.empty()) {
    return "";
  }
  // Rounds once, before the narrow dtypes on the way would.
  if (!mode.empty() && route.size() > 1 && !cast_route(Dtype::int32, to).empty()) {
    route = cast_route(Dtype::int32, to);
    route.insert(route.begin(), Dtype::int32);
  }
  for (const Dtype step : route) {
    const std::string rounding = mode.empty() ? "" : ", " + scene.api(std::exchange(mode, {}), file);
    text = fmt::format("{}({}, {}{})", scene.api("cast", file), text, scene.api(step, file), rounding);
  }
  return text;
}

void convert(const Scene& scene, const Step& step, const Value& operand, Dtype to, Change& change) {
  const Code code = Code::of(scene, operand);
  const bool is_updated =
      code.parent().part(0) == code && code.parent()->text.ends_with('=') && !code.parent().parent();
  const std::string text = converted(scene, code, dtype_of(operand), to);
  if (code && !text.empty() && (is_updated || dtype_of(operand) == Dtype::boolean)) {
    rewrite(change, code, text);
  } else {
    cast_operand(scene, step, operand, to, change);
  }
}

/// Casts the step's result, once it has `dtype`, wherever it goes on to be written into another kind of
/// float.
void convert_results(const Scene& scene, const Step& step, Dtype dtype, Change& change) {
  for (const Destination& end : destinations_of(scene, Code::at(scene, step.at), step.callers)) {
    const Dtype wanted = dtype_of(end.tensor);
    if (end.keeps_dtype && wanted != dtype && is_floating(wanted) && !is_listed("comparisons", step.name)) {
      const std::string file = end.source.place().file;
      change.advise(end.source.place(), say("fixes.cast_result", {{"name", end.target.text()},
                                                                  {"dtype", scene.api(wanted, file)}}));
      change.wrap(end.source.extent(), scene.api("cast", file) + "(", ", " + scene.api(wanted, file) + ")");
    }
  }
}

const Value* dtype_argument(const Step& step) {
  return step.argument(is_listed("products", step.name) ? "out_dtype" : "dtype");
}

/// The one step that chose a tensor's dtype, if no other step so far depends on that choice.
const Step* chooser_of(const Scene& scene, const Value& tensor, const Step& user) {
  std::set<int> between;
  std::set<int> choosers;
  for (std::vector<int> pending{tensor.producer}; !pending.empty();) {
    const int index = pending.back();
    pending.pop_back();
    const Step* step = scene.call.step(index);
    if (step == nullptr) {
      return nullptr;
    }
    if (dtype_argument(*step) != nullptr || step->tensors().empty()) {
      choosers.insert(index);
    } else if (between.insert(index).second) {
      for (const Value* operand : step->tensors()) {
        if (operand->dtype == tensor.dtype) {
          pending.push_back(operand->producer);
        }
      }
    }
  }
  const auto takes_it = [&](const Value* operand) {
    return operand->dtype == tensor.dtype &&
           (between.contains(operand->producer) || choosers.contains(operand->producer));
  };
  for (int index = 0; const Step& step : scene.call.steps) {
    if (!between.contains(index++) && step.at != user.at && std::ranges::any_of(step.tensors(), takes_it)) {
      return nullptr;
    }
  }
  return choosers.size() == 1 ? scene.call.step(*choosers.begin()) : nullptr;
}

/// Has a tensor made in `to` in the first place, where that loses nothing.
std::optional<Change> retype(const Scene& scene, const Value& tensor, Dtype to, const Step& user) {
  const Step* chooser = chooser_of(scene, tensor, user);
  if (chooser == nullptr) {
    return std::nullopt;
  }
  const Dtype from = dtype_of(tensor);
  const bool is_last = chooser == scene.call.step(tensor.producer);
  const Dtype input = chooser->tensors().empty() ? Dtype::unknown : dtype_of(*chooser->tensors()[0]);
  const std::vector<std::string> products = scene.chip.matmul_dtypes(name_of(input), "result");
  const bool is_constant = chooser->name == "zeros" || chooser->name == "ones";
  const bool is_possible = is_listed("products", chooser->name)
                               ? std::ranges::count(products, name_of(to)) > 0
                           : chooser->name == "cast" ? input == to || cast_route(input, to).size() == 1
                                                     : is_constant || chooser->name == "full";
  const bool loses_nothing = is_floating(from) && is_floating(to) &&
                             (holds_all(to, from) || (is_last && (is_constant || write_of(user))));
  // A name that the annotations use as well says what the kernel takes.
  const Value* given = dtype_argument(*chooser);
  const std::string name = given != nullptr ? scene.text(*given) : "";
  const bool is_declared =
      !name.empty() && !contains(name, ".DT_") &&
      std::ranges::any_of(scene.call.parameters, [&](const python::Parameter& parameter) {
        return contains(scene.text(parameter.declared), name);
      });
  if (!is_possible || !loses_nothing || is_declared) {
    return std::nullopt;
  }
  const Extent* definition = given != nullptr ? definition_of(scene, *given) : nullptr;
  const Extent& at = definition != nullptr ? *definition : chooser->at;
  Change change(scene);
  change.advise(at.place(),
                say("fixes.make_as", {{"name", chooser->name}, {"dtype", scene.api(to, at.file)}}));
  change.set_argument(*chooser, given != nullptr ? given->name : "dtype", scene.api(to, at.file));
  return change.fix().edits.empty() ? std::nullopt : std::optional(change);
}

/// Whether a float tensor holds whole numbers.
bool is_rounded(const Scene& scene, const Value& tensor) {
  const Step* step = scene.call.step(tensor.producer);
  for (std::size_t left = scene.call.steps.size(); left > 0 && step != nullptr && !step->tensors().empty();
       --left) {
    const Value& operand = *step->tensors()[0];
    if (is_listed("roundings", step->name) || (step->name == "cast" && !is_floating(dtype_of(operand)))) {
      return true;
    }
    const bool keeps_values =
        step->name == "cast" || step->name == "clip" || is_listed("rearrangements", step->name);
    step = keeps_values ? scene.call.step(operand.producer) : nullptr;
  }
  return false;
}

/// The target's dtype is the kernel's word, so the source takes it.
Solution match_target(const Scene& scene, const Step& step, const Value& source, const Value& target) {
  Solution solution = about_operands(scene, step, source, target);
  const Code code = Code::of(scene, source);
  const Dtype from = dtype_of(source);
  const Dtype to = dtype_of(target);
  std::vector<Change> changes;
  if (auto at_source = retype(scene, source, to, step)) {
    changes.push_back(std::move(*at_source));
    solution.blame(chooser_of(scene, source, step)->at.place(),
                   say("fixes.chooses_dtype", {{"dtype", source.dtype}}));
    std::ranges::rotate(solution.lines.begin() + 1, solution.lines.end() - 1, solution.lines.end());
  }
  if (is_floating(from) && !is_floating(to) && !is_rounded(scene, source) && !cast_route(from, to).empty()) {
    for (const char* mode : {"CastMode.CAST_RINT", "CastMode.CAST_TRUNC"}) {
      changes.push_back(rewriting(scene, code, converted(scene, code, from, to, mode), mode));
    }
  } else {
    convert(scene, step, source, to, changes.emplace_back(scene));
  }
  offer(solution, std::move(changes));
  return solution;
}

/// Brings the operands to a dtype that holds them all.
Solution promote(const Scene& scene, const Step& step, const std::vector<const Value*>& operands,
                 const Value& odd) {
  Solution solution = about_operands(scene, step, *operands[0], odd);
  Dtype common = dtype_of(odd);
  for (const Value* operand : operands) {
    common = common_dtype(common, dtype_of(*operand));
  }
  std::vector<Change> changes;
  for (const auto& [changed, kept] : {std::pair(&odd, operands[0]), std::pair(operands[0], &odd)}) {
    if (auto at_source =
            operands.size() == 2 ? retype(scene, *changed, dtype_of(*kept), step) : std::nullopt) {
      convert_results(scene, step, dtype_of(*kept), changes.emplace_back(std::move(*at_source)));
    }
  }
  Change& casts = changes.emplace_back(scene);
  for (const Value* operand : operands) {
    if (dtype_of(*operand) != common) {
      convert(scene, step, *operand, common, casts);
    }
  }
  convert_results(scene, step, common, casts);
  offer(solution, std::move(changes));
  return solution;
}

Solution about_rejected(const Scene& scene, const Step& step, const std::vector<const Value*>& operands) {
  Solution solution(scene);
  solution.blame(step.at.place(), say("fixes.creates_op"));
  std::vector<Text> names;
  for (const Value* operand : operands) {
    names.emplace_back(name_in_code(scene, *operand));
    solution.blame(scene.maker_of(*operand).place(), say("fixes.defines", {{"name", names.back()}}));
  }
  solution.state = say("fixes.unsupported_dtype",
                       {{"line", step.at.line}, {"names", list_of(names)}, {"dtype", operands[0]->dtype}});
  return solution;
}

/// A condition that is no BOOL, or indices that are no integers.
std::optional<Solution> check_selector(const Scene& scene, const Step& step, const Value& selector) {
  const Dtype dtype = dtype_of(selector);
  const bool is_condition = selector.name == "condition";
  if (is_condition ? dtype == Dtype::boolean : dtype == Dtype::int32 || dtype == Dtype::int64) {
    return std::nullopt;
  }
  Solution solution = about_rejected(scene, step, {&selector});
  const Code code = Code::of(scene, selector);
  if (is_condition) {
    const Dtype comparable = is_floating(dtype)          ? dtype
                             : graph::bits_of(dtype) > 8 ? Dtype::fp32
                                                         : Dtype::fp16;
    rewrite(
        solution, code,
        fmt::format("{}({}, 0.0)", scene.api("ne", step.at.file), converted(scene, code, dtype, comparable)));
  } else {
    convert(scene, step, selector, Dtype::int32, solution);
  }
  return solution;
}

/// Comparisons take floats, and a Python float.
std::optional<Solution> check_comparison(const Scene& scene, const Step& step, const Value& tensor) {
  const Value* number = step.argument("other");
  if (!is_listed("comparisons", step.name) || number == nullptr || number->kind != Value::Kind::integer) {
    return std::nullopt;
  }
  Solution solution = about_rejected(scene, step, {&tensor});
  solution.state = say("fixes.compares_integer", {{"line", step.at.line}, {"number", number->text}});
  const Code code = Code::of(scene, *number);
  rewrite(solution, code, code.text() == number->text ? number->text + ".0" : "float(" + code.text() + ")");
  if (!is_floating(dtype_of(tensor))) {
    convert(scene, step, tensor, Dtype::fp32, solution);
  }
  return solution;
}

/// The op takes no operands of this dtype.
Solution substitute(const Scene& scene, const Step& step, const std::vector<const Value*>& operands) {
  Solution solution = about_rejected(scene, step, operands);
  const Dtype from = dtype_of(*operands[0]);
  // Where the error names an op that is not in the table, nothing says that it takes FP32.
  const Dtype to = accepted_dtype(scene.finding.fact("opcode"), from)
                       .value_or(scene.finding.facts.contains("opcode") ? from : Dtype::fp32);
  if (step.name == "cast" && dtype_argument(step) != nullptr) {
    const std::vector<Dtype> route = cast_route(from, parse_dtype(dtype_argument(step)->text));
    if (route.size() > 1) {
      convert(scene, step, *operands[0], route[route.size() - 2], solution);
    }
  } else if (to != from && common_dtype(from, to) == to) {
    for (const Value* operand : operands) {
      convert(scene, step, *operand, to, solution);
    }
    convert_results(scene, step, to, solution);
  } else if (to != from && scene.finding.facts.contains("opcode")) {
    std::vector<Text> names;
    std::ranges::transform(operands, std::back_inserter(names),
                           [&](const Value* operand) { return name_in_code(scene, *operand); });
    solution.advise(step.at.place(), say("fixes.substitute_dtype",
                                         {{"names", list_of(names)}, {"substitute", scene.api(to)}}));
  }
  return solution;
}

std::optional<Solution> check_dtypes(const Scene& scene, const Step& step) {
  const auto is_unknown = [](const Value* tensor) { return dtype_of(*tensor) == Dtype::unknown; };
  std::vector<const Value*> operands = step.tensors();
  if (operands.empty() || std::ranges::any_of(operands, is_unknown) || is_listed("products", step.name)) {
    return std::nullopt;
  }
  if (const auto write = write_of(step)) {
    const bool differs = write->source->dtype != write->target->dtype && (!write->is_whole || scene.is_live);
    return differs ? std::optional(match_target(scene, step, *write->source, *write->target)) : std::nullopt;
  }
  for (const Value& argument : step.arguments) {
    if (argument.kind == Value::Kind::tensor && is_listed("selectors", argument.name)) {
      if (auto solution = check_selector(scene, step, argument)) {
        return solution;
      }
      std::erase(operands, &argument);
    }
  }
  if (operands.empty() || core_of(step) != Core::vector) {
    return std::nullopt;
  }
  const auto odd =
      std::ranges::find_if(operands, [&](auto* each) { return each->dtype != operands[0]->dtype; });
  if (odd != operands.end() && !is_listed("mixed_dtypes", step.name)) {
    return is_listed("updates", step.name) ? match_target(scene, step, *operands.back(), *operands[0])
                                           : promote(scene, step, operands, **odd);
  }
  if (auto solution = check_comparison(scene, step, *operands[0])) {
    return solution;
  }
  const bool is_rejected = scene.finding.facts.contains("dtype")
                               ? parse_dtype(scene.finding.fact("dtype")) == dtype_of(*operands[0])
                               : scene.check == "rejected" && scene.suspect_steps().size() == 1;
  return is_rejected ? std::optional(substitute(scene, step, operands)) : std::nullopt;
}

std::optional<Solution> solve_dtype(const Scene& scene) {
  for (const Step* step : scene.suspect_steps()) {
    if (auto solution = check_dtypes(scene, *step)) {
      return solution;
    }
  }
  return std::nullopt;
}

const Registration k_dtype_solver(
    {.name = "dtype", .solve = solve_dtype, .checks = {"differ", "rejected"}, .examines_raise = true});

}  // namespace
}  // namespace ptodiag::analyse
