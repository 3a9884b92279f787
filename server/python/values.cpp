#include "python/values.hpp"

#include "python/shared_json.hpp"
#include "support/strings.hpp"

namespace ptodiag::python {

PTODIAG_JSON_FIELDS(ErrorShape::Axis, wrong, runs)
PTODIAG_JSON_FIELDS(ErrorShape::Element, index, actual, expected)
PTODIAG_JSON_FIELDS(ErrorShape, shape, axes, heat, wrong, non_finite, unwritten, worst, factor, offset,
                    is_transposed, is_reordered, is_off_by_one)
PTODIAG_JSON_FIELDS(OpValues, place, opcode, loop, shape, dtype, nan, inf, min, max, mean)
PTODIAG_JSON_FIELDS(Iteration, loop, is_wrong)
PTODIAG_JSON_FIELDS(Variation::Line, place, before, after)
PTODIAG_JSON_FIELDS(Variation, kind, cost, edits)
PTODIAG_JSON_FIELDS(Comparison, kernel, output, test, at, verdict, has_reference, is_silent, distance, error,
                    check, ops, iterations, writes, variations)
PTODIAG_JSON_FIELDS(PassValues, label, compared, changed)
PTODIAG_JSON_FIELDS(ComputedCall, kernel, test, outputs, passes)
PTODIAG_JSON_FIELDS(Obstacle, call, kernel, reason)
PTODIAG_JSON_FIELDS(Screened, index, outcome, checks_passed, distance)

std::span<const PassValues> ComputedCall::lasting_changes() const {
  // Near a threshold, as in a top-k or a rounding, the order of a sum alone flips an element here and there.
  constexpr std::int64_t k_one_in = 200;
  const auto last_sound = std::find_if(passes.rbegin(), passes.rend(), [](const PassValues& after) {
    return after.changed * k_one_in <= after.compared;
  });
  return {last_sound.base(), passes.end()};
}

void Values::add(const std::string& event, const Json& record) {
  if (event == "values") {
    were_asked_for = true;
  } else if (event == "computed") {
    calls.push_back(record.get<ComputedCall>());
  } else if (event == "comparison") {
    comparisons.push_back(record.get<Comparison>());
  } else if (event == "gave_up") {
    obstacles.push_back(record.get<Obstacle>());
  }
}

std::vector<Screened> Screened::read(const fs::path& folder) {
  const std::string content = read_file(folder / "results.jsonl").value_or("");
  std::vector<Screened> results;
  for (const std::string_view line : split_lines(content)) {
    if (const auto result = parse_json_as<Screened>(line)) {
      results.push_back(*result);
    }
  }
  return results;
}

}  // namespace ptodiag::python
