#include "analyse/analysers.hpp"
#include "analyse/script/platform.hpp"
#include "analyse/script/solution.hpp"
#include "knowledge/explanations.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::analyse {
namespace {

constexpr std::size_t k_max_workarounds = 8;

/// PyPTO names a graph after its kernel or after a loop in it, so with one kernel the name is not needed.
const KernelCall* miscompiled_call(const python::Trace& trace, const Finding& finding) {
  const auto named = std::ranges::find_if(trace.calls, [&](const KernelCall& call) {
    return contains(finding.function, call.name) || !call.succeeded();
  });
  if (named != trace.calls.end()) {
    return &*named;
  }
  const bool is_alone = std::ranges::all_of(
      trace.calls, [&](const KernelCall& call) { return call.name == trace.calls[0].name; });
  return is_alone && !trace.calls.empty() ? trace.calls.data() : nullptr;
}

Change set_first(const Scene& scene, const std::string& setting) {
  const Step& first = scene.call.steps.front();
  const Extent& statement =
      first.caller_statements.empty() ? first.statement : first.caller_statements.back();
  const std::string call = scene.api(setting, statement.file);
  Change change(scene);
  change.advise(statement.place(), say("fixes.insert", {{"call", call}}));
  change.insert_before(statement, call);
  return change;
}

/// Each length of each vector tile, doubled and halved. Fewer tiles come first, as they give a pass less to
/// do.
std::vector<Change> other_tiles(const Scene& scene) {
  std::vector<Change> changes;
  for (const bool grows : {true, false}) {
    for (const Step& step : scene.call.steps) {
      const Value* const tile = step.name == "set_vec_tile_shapes" ? step.argument("shapes") : nullptr;
      for (const Value& length : tile != nullptr ? std::span(tile->items) : std::span<const Value>()) {
        const Extent* const definition = length.integer > 1 ? definition_of(scene, length) : nullptr;
        if (definition != nullptr) {
          const std::string other = std::to_string(grows ? length.integer * 2 : length.integer / 2);
          Change& change = changes.emplace_back(scene);
          change.advise(definition->place(),
                        say("fixes.change", {{"given", definition->text}, {"legal", other}}));
          change.set(length, other);
        }
      }
    }
  }
  return changes;
}

}  // namespace

Claims find_workarounds(const Inquiry& inquiry) {
  const Finding& finding = inquiry.so_far;
  const python::Trace& trace = inquiry.run.trace();
  const KernelCall* const call = finding.culprit_pass.empty() ? nullptr : miscompiled_call(trace, finding);
  if (call == nullptr || call->steps.empty()) {
    return {};
  }
  const Sources sources(trace);
  const Scene scene{
      .finding = finding,
      .trace = trace,
      .names = api_of(finding, inquiry.run),
      .chip = chip_of(sources.file(call->defined_at.file), call->defined_at.end_line, inquiry.run),
      .sources = sources,
      .call = *call,
      .is_live = true,
      .place = call->defined_at.place()};
  std::vector<Change> changes = other_tiles(scene);
  if (const std::string setting = knowledge::explain_pass(finding.culprit_pass).avoided_by;
      !setting.empty()) {
    changes.insert(changes.begin(), set_first(scene, setting));
  }
  Claim claim;
  for (const Change& change : changes) {
    if (Fix fix = change.fix(); !fix.edits.empty() && claim.candidates.size() < k_max_workarounds) {
      fix.text = sentences({fix.text, say("source.way_round", {{"pass", finding.culprit_pass}})});
      claim.candidates.push_back(std::move(fix));
    }
  }
  return {claim};
}

}  // namespace ptodiag::analyse
