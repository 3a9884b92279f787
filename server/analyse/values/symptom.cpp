#include "analyse/values/symptom.hpp"

#include "support/strings.hpp"
#include "support/yaml.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

namespace ptodiag::analyse {
namespace {

using python::ErrorShape;

const Yaml& knowledge_of(Symptom symptom) {
  static const Yaml table = Yaml::built_in("knowledge/values.yaml");
  return table["symptoms"][name_of(symptom)];
}

std::int64_t elements_of(const ErrorShape& error) {
  return std::reduce(error.shape.begin(), error.shape.end(), std::int64_t{1}, std::multiplies());
}

/// "On axis 0, only 32-39 are wrong, which is its tail." Empty where the error is all along the axis, or
/// strewn.
Text describe_axis(const ErrorShape& error, std::size_t axis) {
  const ErrorShape::Axis& along = error.axes.at(axis);
  std::vector<std::string> runs;
  std::int64_t covered = 0;
  for (const auto& [first, last] : along.runs) {
    runs.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
    covered += last - first + 1;
  }
  const bool is_dense =
      along.wrong > 0 && error.wrong * error.shape.at(axis) * 4 >= along.wrong * elements_of(error);
  if (along.wrong == error.shape.at(axis) || covered < along.wrong || (runs.size() > 2 && !is_dense)) {
    return {};
  }
  const bool is_tail =
      runs.size() == 1 && along.runs[0][1] + 1 == error.shape.at(axis) && 2 * covered < error.shape.at(axis);
  return say(is_tail ? "values.only_tail" : "values.only_along",
             {{"axis", axis}, {"indices", join(runs, ", ")}});
}

Text describe_iterations(const std::vector<python::Iteration>& iterations) {
  constexpr std::size_t k_shown = 4;
  std::vector<std::string> wrong;
  for (const python::Iteration& turn : iterations) {
    if (turn.is_wrong) {
      wrong.push_back(turn.loop);
    }
  }
  if (wrong.empty() || wrong.size() == iterations.size()) {
    return {};
  }
  const std::size_t count = wrong.size();
  if (count > k_shown) {
    wrong.resize(k_shown);
    wrong.emplace_back("...");
  }
  return say("values.only_iterations",
             {{"count", count}, {"all", iterations.size()}, {"loops", join(wrong, "; ")}});
}

}  // namespace

Symptom telling_symptom(const ErrorShape& error) {
  const bool is_confined = !std::ranges::equal(error.axes, error.shape, {}, &ErrorShape::Axis::wrong);
  for (const auto& [holds, symptom] : {std::pair(error.unwritten == error.wrong, Symptom::unwritten),
                                       {error.non_finite > 0, Symptom::non_finite},
                                       {error.is_transposed, Symptom::transposed},
                                       {error.factor.has_value(), Symptom::factor},
                                       {error.is_off_by_one, Symptom::off_by_one},
                                       {error.offset.has_value(), Symptom::offset},
                                       {error.is_reordered, Symptom::reordered},
                                       {is_confined, Symptom::part}}) {
    if (holds) {
      return symptom;
    }
  }
  return Symptom::all;
}

Text describe_mismatch(const python::Comparison& mismatch) {
  const ErrorShape& error = *mismatch.error;
  const auto number = [](std::optional<double> value) { return fmt::format("{:.4g}", value.value_or(0)); };
  const TextArgs args{{"output", mismatch.output},
                      {"kernel", mismatch.kernel},
                      {"shape", fmt::format("{}", error.shape)},
                      {"wrong", error.wrong},
                      {"all", elements_of(error)},
                      {"non_finite", error.non_finite},
                      {"factor", number(error.factor)},
                      {"offset", number(error.offset)}};
  std::vector<Text> parts{say(mismatch.output.empty() ? "values.count_of_result" : "values.count", args)};
  for (std::size_t axis = 0; axis < std::min(error.axes.size(), error.shape.size()); ++axis) {
    parts.push_back(describe_axis(error, axis));
  }
  parts.push_back(describe_iterations(mismatch.iterations));
  parts.push_back(fill(knowledge_of(telling_symptom(error))["shows"].text(), args));
  return sentences(parts);
}

const python::OpValues* first_non_finite(const python::Comparison& mismatch) {
  const auto found = std::ranges::find_if(mismatch.ops, [](const auto& op) { return op.nan + op.inf > 0; });
  return mismatch.error->non_finite == 0 || found == mismatch.ops.end() ? nullptr : &*found;
}

std::vector<const python::Variation*> ranked_variations(const python::Comparison& mismatch) {
  const std::vector<std::string> favoured =
      knowledge_of(telling_symptom(*mismatch.error))["favours"].strings();
  const python::OpValues* origin = first_non_finite(mismatch);
  std::vector<const python::Variation*> ranked;
  for (const python::Variation& variation : mismatch.variations) {
    if (!variation.edits.empty()) {
      ranked.push_back(&variation);
    }
  }
  std::ranges::stable_sort(ranked, {}, [&](const python::Variation* variation) {
    const bool is_at_origin = origin != nullptr && variation->edits.front().place == origin->place;
    return variation->cost / (std::ranges::count(favoured, variation->kind) > 0 ? 2 : 1) /
           (is_at_origin ? 2 : 1);
  });
  return ranked;
}

Text usual_causes(Symptom symptom) {
  return knowledge_of(symptom)["causes"].text();
}

}  // namespace ptodiag::analyse
