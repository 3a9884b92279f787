#include "analyse/solvers/casts.hpp"

#include "analyse/solvers/vector_model.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::analyse {

using graph::Dtype;

void cast_expression(const Scene& scene, const Step& op, const Extent& expression, const Value& tensor,
                     Dtype to, Change& change) {
  const std::vector<Dtype> route = cast_route(parse_dtype(tensor.dtype), to);
  const std::string written = scene.sources.text(expression);
  if (route.empty() || !expression.is_exact()) {
    change.advise(op.at.place(), say("fixes.substitute_dtype", {{"names", shorten(written, 60)},
                                                                {"substitute", scene.api(to, op.at.file)}}));
    change.give_up_edits();
    return;
  }
  std::string before;
  std::string after;
  for (const Dtype step : route) {
    before += scene.api("cast", expression.file) + "(";
    after += ", " + scene.api(step, expression.file) + ")";
  }
  change.advise(expression.place(), say("fixes.write", {{"call", before + written + after}}));
  if (op.vector_tile.sizes.empty() && !tensor.shape.empty()) {
    const std::string call =
        vector_setter_text(scene, tile_for(scene, tensor.shape, {}, k_common_block), op.at.file);
    change.advise(op.statement.place(), say("fixes.insert", {{"call", call}}));
    change.insert_before(op.statement, call);
  }
  change.wrap(expression, before, after);
}

void cast_operand(const Scene& scene, const Step& op, const Value& operand, Dtype to, Change& change) {
  // A helper that is called from several places stays as it is.
  Step site = op;
  Extent use = operand.origin.empty() ? Extent() : operand.origin[0];
  for (std::size_t level = 0; level < std::min(operand.passed_as.size(), op.caller_statements.size());
       ++level) {
    const auto is_other_call = [&](const Step& other) {
      return other.at == op.at && other.callers.size() > level && other.callers[level] != op.callers[level];
    };
    if (std::ranges::any_of(scene.call.steps, is_other_call)) {
      use = operand.passed_as[level];
      site.at = op.callers[level];
      site.statement = op.caller_statements[level];
    }
  }
  cast_expression(scene, site, use, operand, to, change);
}

}  // namespace ptodiag::analyse
