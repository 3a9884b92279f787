#include "analyse/script/solver.hpp"
#include "analyse/solvers/casts.hpp"
#include "analyse/solvers/matmul_model.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <iterator>
#include <set>

namespace ptodiag::analyse {
namespace {

using graph::Dtype;
using graph::Shape;
using Subject = MatmulCheck::Subject;

int line_of(const Expression* expression) {
  return expression != nullptr ? expression->line : 0;
}

bool is_broken(const MatmulCheck& check) {
  return check.holds == false;
}

/// The readings of the failing statement's matmuls; when that is a setting or an annotation, of the kernel's.
std::vector<Matmul> suspect_matmuls(const Scene& scene) {
  std::vector<Matmul> all;
  for (const auto& candidates : {scene.suspects(), scene.expressions()}) {
    for (const Expression* call : candidates) {
      if (is_matmul(*call)) {
        std::ranges::copy(Matmul::readings(scene, *call), std::back_inserter(all));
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
  const auto with_error = [&](const Matmul& matmul) {
    return Matmul::read(scene, matmul.call, matmul.setter, true);
  };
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
  const bool is_one_call = !suspects.empty() && suspects.front().call == suspects.back().call;
  return Matmul::read(scene, is_one_call ? best->call : nullptr, nullptr, true);
}

void change_tile(const Scene& scene, const Matmul& matmul, int share, Solution& solution) {
  const CubeTile tile = nearest_legal_tile(scene, matmul, share);
  std::vector<std::string> lists;
  std::vector<Text> changes;
  for (std::size_t axis = 0; axis < tile.size(); ++axis) {
    const std::string name(1, std::string_view("mkn")[axis]);
    lists.push_back("[" + comma_list(tile.at(axis)) + "]");
    if (std::ranges::equal(matmul.tile.at(axis), tile.at(axis),
                           [](auto given, auto legal) { return given == legal || given == k_unknown; })) {
      continue;
    }
    changes.emplace_back(name + "=" + lists.back());
    if (const Expression* given =
            matmul.setter != nullptr ? matmul.setter->argument(static_cast<int>(axis), name) : nullptr) {
      solution.replace_argument(*given, lists.back());
    }
  }
  const std::string call = scene.api("set_cube_tile_shapes") + "(" + join(lists, ", ") + ")";
  const bool is_whole =
      std::ranges::all_of(matmul.tile, [](const Shape& sizes) { return std::ranges::min(sizes) >= 0; });
  if (matmul.setter == nullptr && matmul.tile[Matmul::k][0] == 0) {
    solution.advise(line_of(matmul.call), say("matmul.insert_tile", {{"call", call}}));
    solution.insert_before(line_of(matmul.call), call);
    return;
  }
  solution.advise(line_of(matmul.setter), is_whole
                                              ? say("matmul.write_tile", {{"call", call}})
                                              : say("matmul.change_tile", {{"changes", list_of(changes)}}));
  solution.blame(line_of(matmul.setter), say("matmul.sets_tile"));
}

void match_k(const Matmul& matmul, Solution& solution) {
  const int line = line_of(matmul.call);
  const auto flip = [&](std::string_view keyword, bool is_set) {
    const char* value = is_set ? "False" : "True";
    solution.advise(line, say("matmul.transpose", {{"keyword", keyword}, {"value", value}}));
    if (matmul.call != nullptr && matmul.call->kind == Expression::Kind::call) {
      solution.set_argument(*matmul.call, matmul.call->argument(-1, keyword), keyword, value);
    }
  };
  if (matmul.length(Matmul::n) == matmul.k_of_a) {
    flip("b_trans", matmul.b_trans.value_or(false));
  } else if (matmul.length(Matmul::m) == matmul.k_of_b) {
    flip("a_trans", matmul.a_trans.value_or(false));
  } else {
    solution.advise(line, say("matmul.same_k", {{"a", matmul.k_of_a}, {"b", matmul.k_of_b}}));
  }
  solution.blame(line, say("matmul.multiplies"));
  solution.blame(matmul.a.line, say("matmul.gives_shape", {{"matrix", "A"}}));
  solution.blame(matmul.b.line, say("matmul.gives_shape", {{"matrix", "B"}}));
}

/// Leaves `matmul` with the dtypes that the fix gives it.
void match_inputs(const Scene& scene, Matmul& matmul, Solution& solution) {
  const auto [a, b] =
      matmul.call != nullptr ? scene.values.matrices(*matmul.call) : std::pair(nullptr, nullptr);
  const Dtype kept = wider_dtype(matmul.a.dtype, matmul.b.dtype);
  if (!matmul_dtypes(kept, "result").empty() && a != nullptr && b != nullptr) {
    const bool keeps_a = kept == matmul.a.dtype;
    Dtype& narrower = (keeps_a ? matmul.b : matmul.a).dtype;
    cast_operand(scene, keeps_a ? *b : *a, narrower, kept, solution);
    narrower = kept;
  } else {
    solution.advise(line_of(matmul.call), say("matmul.other_inputs"));
  }
  solution.blame(line_of(matmul.call), say("matmul.multiplies"));
  solution.blame(matmul.a.line, say("matmul.gives_dtype", {{"matrix", "A"}}));
  solution.blame(matmul.b.line, say("matmul.gives_dtype", {{"matrix", "B"}}));
}

void change_format(const Matmul& matmul, Solution& solution) {
  for (const TensorValue& matrix : {matmul.a, matmul.b}) {
    if (const Shape padded = padded_for_nz(matrix); matrix.is_nz && padded != matrix.shape) {
      solution.advise(matrix.line,
                      say("matmul.pad", {{"shape", matrix.shape_text()}, {"padded", comma_list(padded)}}));
      solution.blame(matrix.line, say("matmul.gives_format"));
    }
  }
}

void repair(const Scene& scene, const Matmul& matmul, Subject subject, Solution& solution) {
  const auto usual = [&](std::string_view role) {
    return parse_dtype(matmul_dtypes(matmul.a.dtype, role).at(0));
  };
  switch (subject) {
    case Subject::tile:
      return change_tile(scene, matmul, 1, solution);
    case Subject::k:
      return match_k(matmul, solution);
    case Subject::format:
      return change_format(matmul, solution);
    case Subject::result:
      solution.advise(matmul.call->line, say("matmul.set_result", {{"dtype", scene.api(usual("result"))}}));
      return solution.set_argument(*matmul.call, scene.values.argument(*matmul.call, 2, "out_dtype"),
                                   "out_dtype", scene.api(usual("result")));
    case Subject::bias_dtype:
      cast_operand(scene, *matmul.bias, matmul.bias_value.dtype, usual("bias"), solution);
      solution.advise(matmul.bias_value.line,
                      say("matmul.declare_bias", {{"dtype", scene.api(usual("bias"))}}));
      return solution.blame(matmul.bias_value.line, say("matmul.gives_dtype", {{"matrix", "bias"}}));
    case Subject::bias_shape:
      solution.advise(matmul.bias_value.line, say("matmul.shape_bias", {{"n", matmul.length(Matmul::n)}}));
      return solution.blame(matmul.bias_value.line, say("matmul.gives_shape", {{"matrix", "bias"}}));
    case Subject::split_k:
      solution.advise(matmul.setter->line, say("matmul.no_split_k"));
      solution.set_argument(*matmul.setter, matmul.setter->argument(3, "enable_split_k"), "enable_split_k",
                            "False");
      return solution.blame(matmul.setter->line, say("matmul.splits_k"));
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
  solution.blame(line_of(matmul.call), say("matmul.multiplies"));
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
        solution.state = say("matmul.crowded", {{"line", matmul.call->line},
                                                {"bytes", matmul.bytes_in(memory)},
                                                {"memory", memory},
                                                {"limit", scene.capacity(memory)}});
        change_tile(scene, matmul, 2, solution);
        solution.blame(matmul.call->line, say("matmul.multiplies"));
        return solution;
      }
    }
  }
  return std::nullopt;
}

const Registration k_matmul_solver({"matmul", solve_matmul});
const Registration k_crowded_buffers_solver({"crowded-buffers", solve_crowded_cube});

}  // namespace
}  // namespace ptodiag::analyse
