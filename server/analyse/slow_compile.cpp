#include "analyse/slow_compile.hpp"

#include "analyse/analysers.hpp"
#include "analyse/script/sources.hpp"
#include "logs/scan.hpp"
#include "support/pattern.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ptodiag::analyse {
namespace {

/// The passes take about a second for this many ops, and their time grows faster than the count.
constexpr std::int64_t k_many_ops = 2000;

std::int64_t ops_of(const python::Step& step) {
  return step.tiles * step.times;
}

std::int64_t ops_of(const python::KernelCall& call) {
  std::int64_t ops = 0;
  for (const python::Step& step : call.steps) {
    ops += ops_of(step);
  }
  return ops;
}

struct PassCosts {
  std::int64_t expanded_ops = 0;
  std::map<std::string, double> seconds;
};

PassCosts read_pass_costs(const run::Run& run, const Context& context) {
  static const Pattern runtime(R"(The Runtime of pass (\w+) .* is (\d+) us)");
  static const Pattern size(R"(operation size is: (\d+) after expansion)");
  PassCosts costs;
  const auto add = [&](const logs::Record& record) {
    if (const auto pass = runtime.search(record.message)) {
      costs.seconds[pass->str(1)] += static_cast<double>(pass->integer64(2)) / 1e6;
    } else if (const auto ops = size.search(record.message)) {
      costs.expanded_ops = std::max(costs.expanded_ops, ops->integer64(1));
    }
    return true;
  };
  for (const fs::path& log : run.files().logs) {
    std::ignore = logs::scan(log, {"The Runtime of pass", "after expansion"}, add, context);
  }
  return costs;
}

Text describe_costs(const PassCosts& costs) {
  constexpr std::size_t k_shown = 3;
  std::vector<std::pair<std::string, double>> slowest(costs.seconds.begin(), costs.seconds.end());
  std::ranges::sort(slowest, std::greater(), &std::pair<std::string, double>::second);
  std::vector<Text> passes;
  for (const auto& [pass, seconds] : std::span(slowest).first(std::min(k_shown, slowest.size()))) {
    passes.emplace_back(fmt::format("{} ({:.1f} s)", pass, seconds));
  }
  return sentences({costs.expanded_ops > 0 ? say("size.counted", {{"ops", costs.expanded_ops}}) : Text(),
                    passes.empty() ? Text() : say("size.slowest", {{"passes", list_of(passes)}})});
}

void blame_tile(const python::KernelCall& call, const python::Step& op, const Sources& sources,
                Claim& claim) {
  const python::TileInForce& tile = op.name == "matmul" ? op.cube_tile : op.vector_tile;
  const python::Step* setter = call.step(tile.setter);
  Place defined = setter != nullptr ? setter->at.place() : op.at.place();
  if (setter != nullptr && !setter->arguments.empty() && !setter->arguments[0].origin.empty()) {
    defined = setter->arguments[0].origin.back().place();
  }
  const TextArgs args{{"tile", tile.sizes.size() == 1 ? fmt::format("({})", fmt::join(tile.sizes[0], ", "))
                                                      : fmt::format("{}", tile.sizes)},
                      {"place", defined.brief()},
                      {"op", op.name},
                      {"at", op.at.place().brief()},
                      {"tiles", op.tiles}};
  claim.says.state.text = say("size.small_tile", args);
  claim.fixes = {{say("size.enlarge_tile", args)}};
  claim.user_code = {sources.line(defined, say("size.sets_tile"))};
}

void blame_repeats(const python::KernelCall& call, const python::Step& op, const Sources& sources,
                   Claim& claim) {
  const auto unrolled = std::ranges::find_if(call.steps, [](const python::Step& step) {
    return step.name == "loop_unroll" || step.argument("unroll_list") != nullptr;
  });
  const bool is_unrolled = unrolled != call.steps.end();
  const Place place = (is_unrolled ? unrolled->at : op.at).place();
  const TextArgs args{
      {"place", place.brief()}, {"op", op.name}, {"at", op.at.place().brief()}, {"times", op.times}};
  claim.says.state.text = say(is_unrolled ? "size.unrolled" : "size.python_loop", args);
  claim.fixes = {{say(is_unrolled ? "size.unroll_less" : "size.use_loop", args)}};
  claim.user_code = {sources.line(place, say("size.is_repeated"))};
}

}  // namespace

std::optional<Claim> explain_size(const run::Run& run, const Context& context) {
  const std::vector<python::KernelCall>& calls = run.trace().calls;
  const auto call = std::ranges::max_element(calls, {}, [](const auto& each) { return ops_of(each); });
  if (call == calls.end() || ops_of(*call) <= k_many_ops) {
    return std::nullopt;
  }
  const python::Step& op =
      *std::ranges::max_element(call->steps, {}, [](const auto& each) { return ops_of(each); });
  Claim claim{.basis = Basis::measurement, .bearing = Bearing::plausible};
  (op.tiles >= op.times ? blame_tile : blame_repeats)(*call, op, Sources(run.trace()), claim);
  const UserLine& line = claim.user_code.front();
  claim.says.state.evidence = {{Citation::Kind::script, line.place, line.code, line.place.line}};
  claim.add_to_summary(sentences({say("size.large", {{"kernel", call->name}, {"ops", ops_of(*call)}}),
                                  claim.says.state.text, describe_costs(read_pass_costs(run, context))}));
  return claim;
}

Claims trace_slow_compile(const Inquiry& inquiry) {
  const FailureMode mode = inquiry.so_far.mode;
  const bool was_compiling =
      !inquiry.run.trace().calls.empty() && !inquiry.run.trace().calls.back().has_ended;
  const auto claim = (mode == FailureMode::hang || mode == FailureMode::killed) && was_compiling
                         ? explain_size(inquiry.run, inquiry.context)
                         : std::nullopt;
  return claim ? Claims{*claim} : Claims();
}

}  // namespace ptodiag::analyse
