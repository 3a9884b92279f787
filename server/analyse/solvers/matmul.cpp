#include "analyse/script/solver.hpp"
#include "analyse/solvers/casts.hpp"
#include "analyse/solvers/matmul_repairs.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <iterator>
#include <set>

namespace ptodiag::analyse {
namespace {

using graph::Dtype;
using graph::Shape;
using Subject = MatmulCheck::Subject;

Place maker_place(const Scene& scene, const Matrix& matrix) {
  return matrix.given != nullptr ? scene.maker_of(*matrix.given).place() : Place();
}

bool is_broken(const MatmulCheck& check) {
  return check.holds == false;
}

/// The readings of the failing statement's matmuls; when that is a setting or an annotation, of the kernel's.
std::vector<Matmul> suspect_matmuls(const Scene& scene) {
  std::vector<Matmul> all;
  for (const auto& candidates : {scene.suspect_steps(), scene.steps()}) {
    for (const Step* call : candidates) {
      if (core_of(*call) == Core::cube) {
        all.push_back(Matmul::read(scene, call, false));
      }
    }
    if (!all.empty()) {
      break;
    }
  }
  return all;
}

/// The one that the error is about, with the error's own values.
Matmul failing_matmul(const Scene& scene) {
  const auto with_error = [&](const Matmul& matmul) { return Matmul::read(scene, matmul.call, true); };
  const auto likelihood = [&](const Matmul& matmul) {
    const bool breaks_rule = std::ranges::any_of(check_matmul(scene, matmul), is_broken);
    return !breaks_rule ? 0 : with_error(matmul).tile == matmul.tile ? 2 : 1;
  };
  const std::vector<Matmul> suspects = suspect_matmuls(scene);
  const auto best = std::ranges::max_element(suspects, {}, likelihood);
  if (best != suspects.end() && (suspects.size() == 1 || likelihood(*best) > 0)) {
    return with_error(*best);
  }
  // Among several calls or setters that look right, none can be singled out.
  const bool is_one_call = !suspects.empty() && suspects.front().call->at == suspects.back().call->at;
  return Matmul::read(scene, is_one_call ? best->call : nullptr, true);
}

/// Casts to the narrowest dtype that keeps the values of both. Leaves `matmul` with the dtypes that the fix
/// gives it.
void match_inputs(const Scene& scene, Matmul& matmul, Solution& solution) {
  const std::array choices{matmul.a.dtype, matmul.b.dtype, Dtype::fp16, Dtype::fp32};
  const auto* const common = std::ranges::find_if(choices, [&](Dtype dtype) {
    return !scene.chip.matmul_dtypes(name_of(dtype), "result").empty() && holds_all(dtype, matmul.a.dtype) &&
           holds_all(dtype, matmul.b.dtype);
  });
  if (common == choices.end() || matmul.a.given == nullptr || matmul.b.given == nullptr) {
    solution.advise(place_of(matmul.call), say("matmul.other_inputs"));
    solution.give_up_edits();
  } else {
    for (Matrix* matrix : {&matmul.a, &matmul.b}) {
      if (const Dtype was = std::exchange(matrix->dtype, *common); was != *common) {
        Value operand = *matrix->given;
        operand.shape = matrix->shape;
        operand.dtype = name_of(was);
        cast_operand(scene, *matmul.call, operand, *common, solution);
      }
    }
  }
  solution.blame(place_of(matmul.call), say("matmul.multiplies"));
  blame_matrix(scene, matmul.a, "matmul.gives_dtype", "A", solution);
  blame_matrix(scene, matmul.b, "matmul.gives_dtype", "B", solution);
}

/// Computes in a dtype that suits the inputs, and casts to the one that the kernel declares or asks for.
void change_result(const Scene& scene, const Matmul& matmul, Solution& solution) {
  const std::vector<std::string> allowed = scene.chip.matmul_dtypes(name_of(matmul.a.dtype), "result");
  const Value* destination = destination_of(scene, matmul);
  const Dtype declared = destination != nullptr ? parse_dtype(destination->dtype) : Dtype::unknown;
  const Dtype computed =
      std::ranges::count(allowed, name_of(declared)) > 0 ? declared : parse_dtype(allowed.at(0));
  // A sum of integers, which a float may not hold, is left for the next op to take.
  const bool asks_for_half = matmul.result == Dtype::fp16 || matmul.result == Dtype::bf16;
  const Dtype asked = computed == Dtype::fp32 && asks_for_half ? matmul.result : computed;
  const Dtype wanted = declared != Dtype::unknown ? declared : asked;
  const Step& call = *matmul.call;
  solution.advise(call.at.place(), say("matmul.set_result", {{"dtype", scene.api(computed, call.at.file)}}));
  if (const Value* given = call.argument("out_dtype"); given != nullptr && !given->origin.empty()) {
    // A name may give other tensors their dtype too.
    solution.replace(given->origin[0], scene.api(computed, call.at.file));
  }
  if (computed == Dtype::int32 && !holds_all(wanted, computed) && wanted != Dtype::fp32) {
    solution.give_up_edits();
  } else if (wanted != computed) {
    Value result{.shape = matmul.a.shape, .dtype = std::string(name_of(computed))};
    if (result.shape.size() >= 2) {
      result.shape[result.shape.size() - 2] = matmul.length(Matmul::m);
      result.shape.back() = matmul.length(Matmul::n);
    }
    cast_expression(scene, call, call.at, result, wanted, solution);
  }
}

void change_format(const Scene& scene, const Matmul& matmul, Solution& solution) {
  for (const Matrix& matrix : {matmul.a, matmul.b}) {
    if (const Shape padded = padded_for_nz(matrix); matrix.is_nz && padded != matrix.shape) {
      solution.advise(maker_place(scene, matrix),
                      say("matmul.pad", {{"shape", matrix.shape_text()}, {"padded", comma_list(padded)}}));
      blame_matrix(scene, matrix, "matmul.gives_format", "", solution);
    }
  }
}

void repair(const Scene& scene, const Matmul& matmul, Subject subject, Solution& solution) {
  switch (subject) {
    case Subject::tile:
      return change_cube_tile(scene, matmul, 1, solution);
    case Subject::k:
      return match_k(scene, matmul, solution);
    case Subject::format:
      return change_format(scene, matmul, solution);
    case Subject::result:
      return change_result(scene, matmul, solution);
    case Subject::bias_dtype: {
      const Dtype usual = parse_dtype(scene.chip.matmul_dtypes(name_of(matmul.a.dtype), "bias").at(0));
      if (holds_all(usual, matmul.bias.dtype)) {
        cast_operand(scene, *matmul.call, *matmul.bias.given, usual, solution);
      }
      solution.advise(maker_place(scene, matmul.bias),
                      say("matmul.declare_bias", {{"dtype", scene.api(usual)}}));
      return blame_matrix(scene, matmul.bias, "matmul.gives_dtype", "bias", solution);
    }
    case Subject::bias_shape:
      solution.advise(maker_place(scene, matmul.bias),
                      say("matmul.shape_bias", {{"n", matmul.length(Matmul::n)}}));
      if (const Value& bias = *matmul.bias.given;
          bias.shape == Shape{matmul.length(Matmul::n)} && !bias.origin.empty()) {
        solution.wrap(bias.origin[0], scene.api("reshape", bias.origin[0].file) + "(",
                      ", [1, " + comma_list(bias.shape) + "])");
      }
      return blame_matrix(scene, matmul.bias, "matmul.gives_shape", "bias", solution);
    case Subject::split_k:
      solution.advise(matmul.setter->at.place(), say("matmul.no_split_k"));
      solution.set_argument(*matmul.setter, "enable_split_k", "False");
      return solution.blame(matmul.setter->at.place(), say("matmul.splits_k"));
    case Subject::inputs:  // match_inputs() has done what can be done.
    case Subject::ranks:   // Only the author knows which operand is meant to change.
      return;
  }
}

Detail checklist(const std::vector<MatmulCheck>& checks) {
  Detail detail{.title = say("matmul.checklist"),
                .table = {{say("matmul.rule"), say("matmul.values"), say("matmul.outcome")}}};
  for (const MatmulCheck& check : checks) {
    const char* outcome = !check.holds ? "matmul.unknown" : *check.holds ? "matmul.holds" : "matmul.broken";
    detail.table.push_back({check.rule, check.values, say(outcome)});
  }
  return detail;
}

std::optional<Solution> solve_matmul(const Scene& scene) {
  Matmul matmul = failing_matmul(scene);
  const std::vector<MatmulCheck> checks = check_matmul(scene, matmul);

  Solution solution(scene);
  if (std::ranges::any_of(checks, [](const MatmulCheck& check) { return check.holds.has_value(); })) {
    solution.detail = checklist(checks);
  }
  std::vector<Text> broken;
  for (const MatmulCheck& check : checks) {
    if (is_broken(check)) {
      broken.push_back(say("matmul.breaks", {{"rule", check.rule}, {"values", check.values}}));
    }
  }
  // The other rules depend on the inputs' dtype, so they are applied anew once that is repaired.
  std::set<Subject> repaired;
  if (std::ranges::any_of(checks,
                          [](auto& check) { return check.subject == Subject::inputs && is_broken(check); })) {
    match_inputs(scene, matmul, solution);
  }
  for (const MatmulCheck& check : check_matmul(scene, matmul)) {
    if (is_broken(check) && repaired.insert(check.subject).second) {
      repair(scene, matmul, check.subject, solution);
    }
  }
  const bool is_unset = matmul.setter == nullptr && matmul.tile[Matmul::k][0] == 0;
  solution.state = is_unset ? say("matmul.unset") : sentences(broken);
  solution.blame(place_of(matmul.call), say("matmul.multiplies"));
  return solution;
}

std::optional<Solution> solve_crowded_cube(const Scene& scene) {
  if (contains(scene.messages(), "MEM_UB")) {
    return std::nullopt;
  }
  for (const Matmul& matmul : suspect_matmuls(scene)) {
    for (const char* memory : {"L0A", "L0B", "L0C"}) {
      if (matmul.bytes_in(memory) > scene.capacity(memory) / 2) {
        Solution solution(scene);
        solution.state = say("matmul.crowded", {{"line", scene.line_name(matmul.call->at)},
                                                {"bytes", matmul.bytes_in(memory)},
                                                {"memory", memory},
                                                {"limit", scene.capacity(memory)}});
        change_cube_tile(scene, matmul, 2, solution);
        solution.blame(matmul.call->at.place(), say("matmul.multiplies"));
        return solution;
      }
    }
  }
  return std::nullopt;
}

const Registration k_matmul_solver({"matmul", solve_matmul});
const Registration k_crowded_buffers_solver({"crowded-buffers", solve_crowded_cube});

}  // namespace

void blame_matrix(const Scene& scene, const Matrix& matrix, std::string_view why, std::string_view name,
                  Solution& solution) {
  solution.blame(maker_place(scene, matrix), say(why, {{"matrix", name}}));
}

}  // namespace ptodiag::analyse
