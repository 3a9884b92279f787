#include "rerun/attempt.hpp"
#include "rerun/case_runner.hpp"
#include "search/screening.hpp"
#include "tools/definitions.hpp"
#include "tools/framework/page.hpp"
#include "tools/rerun/reruns.hpp"
#include "triage/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ptodiag::tools {
namespace {

constexpr Argument<bool> k_ops{"ops"};
constexpr Argument<int> k_only_line{"line"};
constexpr Argument<bool> k_tasks{"tasks"};

/// `fix` goes on for longer.
constexpr int k_screen_seconds = 20;

Json op_json(const python::OpValues& op) {
  const auto rounded = [](std::optional<double> value) {
    return value ? Json(std::stod(fmt::format("{:.4g}", *value))) : Json();
  };
  return {{"at", op.place.brief()}, {"op", op.opcode},          {"loop", op.loop},
          {"shape", op.shape},      {"dtype", op.dtype},        {"min", rounded(op.min)},
          {"max", rounded(op.max)}, {"mean", rounded(op.mean)}, {"nan", op.nan},
          {"inf", op.inf}};
}

std::string op_line(const python::OpValues& op) {
  return fmt::format("{:<18} {:<14} {:<12} {:<16} min {:<10.4g} max {:<10.4g} mean {:.4g}{}\n",
                     op.place.brief(), op.opcode, op.loop, fmt::format("{} {}", op.shape, op.dtype),
                     op.min.value_or(NAN), op.max.value_or(NAN), op.mean.value_or(NAN),
                     op.nan + op.inf > 0 ? fmt::format("  NaN {} Inf {}", op.nan, op.inf) : "");
}

/// The first failure of the open case, in the run that it is about.
struct FirstFailure {
  const run::Run* run = nullptr;
  triage::Failure failure;

  static Result<FirstFailure> of(Call& call) {
    TRY_ASSIGN(Investigation* const investigation, call.investigation());
    TRY_ASSIGN(const run::Run* const run, investigation->run());
    TRY_ASSIGN(const triage::Triage triaged, investigation->triage(nullptr));
    return FirstFailure{run, triaged.first()};
  }

  const python::Comparison* mismatch() const {
    return failure.category == knowledge::Category::precision ? triage::mismatch_of(*run, failure) : nullptr;
  }
};

Result<Reply> list_ops(Call& call) {
  TRY_ASSIGN(const FirstFailure first, FirstFailure::of(call));
  TRY_ASSIGN(const Investigation* investigation, call.investigation());
  const python::Comparison* mismatch = first.mismatch();
  if (mismatch == nullptr || mismatch->ops.empty()) {
    return bad_input(say("values.no_ops", {{"case", investigation->subject().id()}}));
  }
  Reply reply;
  Page page(call, {.rows = 40});
  for (const python::OpValues& op : mismatch->ops) {
    if (call.get(k_only_line).value_or(op.place.line) == op.place.line) {
      page.add([&] { return op_json(op); });
      reply.text += page.total() == page.offset() + page.rows().size() ? op_line(op) : "";
    }
  }
  reply.data = {{"case", investigation->subject().id()},
                {"verdict", "failed"},
                {"ops", page.rows()},
                {"total", page.total()}};
  reply.next = page.next_page();
  return reply;
}

/// Finds the pass that changes the values, or the edit that mends them; or, for right ones, runs the tasks.
Result<> narrow_down(Call& call, const FirstFailure& first) {
  TRY_ASSIGN(const Investigation* investigation, call.investigation());
  const cases::Case subject = investigation->subject();
  TRY_ASSIGN(rerun::Plan plan, plan_rerun(call, investigation->manifest(), cases::Purpose::reproduce));
  if (triage::miscompiled_call_of(*first.run, first.failure) != nullptr) {
    call.context().report(say("values.verifying_passes"));
    plan.profiles = {rerun::k_values_profile, "every-pass"};
    TRY(rerun::run_attempt(subject, plan, call.context()));
  } else if (const python::Comparison* mismatch = first.mismatch()) {
    rerun::CaseRunner runner(subject, plan);
    TRY_ASSIGN(const run::Screening screening,
               search::screen_variations(*mismatch, plan, k_screen_seconds, runner, call.context()));
    TRY(subject.update([&](cases::Manifest& manifest) {
      std::ranges::find(manifest.attempts, manifest.subject, &cases::Attempt::number)->screening = screening;
    }));
  } else if (call.get(k_tasks)) {
    call.context().report(say("values.simulating_tasks"));
    plan.profiles = {rerun::k_values_profile, "tasks"};
    TRY(rerun::run_attempt(subject, plan, call.context()));
  }
  return {};
}

Result<Reply> check_values(Call& call) {
  TRY_ASSIGN(const bool has_command, has_own_command(call, "check_values"));
  const bool wants_ops = call.get(k_ops) || call.has(k_only_line);
  if (!has_command) {
    TRY_ASSIGN(const Investigation* investigation, call.investigation());
    TRY(plan_rerun(call, investigation->manifest(), cases::Purpose::reproduce));
    if (wants_ops) {
      return list_ops(call);
    }
  }
  TRY_ASSIGN(const Reply ran, reproduce_as(call, rerun::k_values_profile));
  if (wants_ops) {
    return list_ops(call);
  }
  TRY_ASSIGN(const FirstFailure first, FirstFailure::of(call));
  const bool has_ops = first.mismatch() != nullptr && !first.mismatch()->ops.empty();
  TRY(narrow_down(call, first));
  TRY_ASSIGN(const Investigation* investigation, call.investigation());
  const cases::Case subject = investigation->subject();
  TRY_ASSIGN(Reply reply, with_diagnosis(call, subject, {.data = {{"notes", ran.data["notes"]}}}));
  reply.text = trim(reply.text);
  if (has_ops) {
    reply.next.back() = {"check_values", {{"case", subject.id()}, {"ops", true}}};
  }
  reply.exit_status = reply.data["verdict"] == name_of(triage::Verdict::ok) ? 0 : 1;
  return reply;
}

}  // namespace

Tool check_values_tool() {
  std::vector<Parameter> parameters = {arg::k_case, k_ops, k_only_line, k_tasks, arg::k_offset, arg::k_limit};
  std::ranges::move(command_parameters(), std::back_inserter(parameters));
  return {
      .name = "check_values",
      .description =
          "For wrong results, with no NPU. Runs a command or a case with its kernels computed on the CPU, "
          "so that its own checks decide; gives the error's shape, the line or pass, and a tried edit.",
      .parameters = std::move(parameters),
      .fields = {{"case", "string"}, {"verdict", "string"}},
      .effect = Effect::runs,
      .handler = check_values};
}

}  // namespace ptodiag::tools
