#include "triage/stage.hpp"

#include "knowledge/codes.hpp"
#include "knowledge/passes.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <array>

namespace ptodiag::triage {
namespace {

using knowledge::Component;
using logs::Record;

std::optional<Component> component_by_code(const Failure& failure) {
  return has_wrappers_code(failure.root) ? std::nullopt : knowledge::component_of_code(failure.code);
}

/// Errors of the kernel's own Python are raised before compiling begins, and are worded otherwise.
bool was_compiling(const Failure& failure) {
  return failure.root.logger.empty() && failure.root.marks.jit_compiled();
}

/// Whether the failure left no record of its own, so that the end of the log is where it happened.
bool struck_at_end_of_log(const Failure& failure) {
  return failure.root.logger.empty() &&
         (failure.is_silent() || failure.mode != FailureMode::error || was_compiling(failure) ||
          has_wrappers_code(failure.root) || component_by_code(failure) == Component::pass);
}

/// Other tests may have run after a test's crash. One that fails while compiling leaves its pass unfinished,
/// which is then the log's last unless another was compiled.
bool owns_end_of_log(const SortedErrors& errors, const run::Run& run, const Failure& failure) {
  const logs::TestTally tests = run.log().tests.value_or(logs::TestTally());
  if (errors.survived_compiling) {
    return false;
  }
  return errors.ends_run || tests.passed + tests.failed + tests.errors + tests.xfailed <= 1 ||
         (was_compiling(failure) && errors.is_last_to_compile && pass_left_running(run));
}

/// Whether a run that ended without an error of PyPTO's had logged other work after its last generated op.
bool went_past_codegen(const logs::Digest& log, const Failure& failure) {
  return (failure.is_silent() || failure.mode != FailureMode::error) && log.last_record &&
         log.last_record->level < logs::Level::error && log.last_record->module != "CODEGEN";
}

std::string pass_that_gave_up(const SortedErrors& errors, const Failure& failure) {
  if (!failure.root.marks.failed_pass.empty()) {
    return failure.root.marks.failed_pass;
  }
  for (const JudgedError& error : errors.cascade) {
    const Record& record = error.record();
    if (!record.marks.failed_pass.empty() && record.logger == failure.root.logger &&
        record.thread == failure.root.thread) {
      return record.marks.failed_pass;
    }
  }
  return {};
}

/// The outermost, as one pass may call into another's class.
std::string pass_on_stack(const std::vector<logs::Frame>& frames) {
  static const Pattern class_name(R"(\b([A-Z]\w+)::\w+(?:\[abi:\w+\])?(?:\(|\z))");
  for (auto frame = frames.rbegin(); frame != frames.rend(); ++frame) {
    const auto match = class_name.search(frame->function);
    if (match && knowledge::is_pass((*match)[1])) {
      return match->str(1);
    }
  }
  return {};
}

/// The weakest sign: tags are often a helper's name, such as OoOScheduleState, and sometimes another pass's.
std::string pass_of_tag(std::string_view tag) {
  std::string longest;
  for (const knowledge::Pass& pass : knowledge::all_passes()) {
    if (tag.starts_with(pass.name) && pass.name.size() > longest.size()) {
      longest = pass.name;
    }
  }
  return longest;
}

std::string running_pass(const SortedErrors& errors, const std::optional<logs::PassStart>& started,
                         const run::Run& run, const Failure& failure) {
  const Record& root = failure.root;
  const knowledge::Rule* rule = errors.root ? errors.root->match.rule : nullptr;
  const bool is_from_pass =
      root.module == "PASS" || !root.tag.empty() || root.origin == logs::Origin::exception;
  const std::string signs[] = {
      pass_that_gave_up(errors, failure),
      started ? started->pass : "",
      pass_on_stack(run.stack()),
      pass_on_stack(root.backtrace),
      is_from_pass ? knowledge::pass_of_file(root.site.base_name()).value_or("") : "",
      rule != nullptr ? rule->pass : "",
      pass_of_tag(root.tag),
  };
  const auto* const sign = std::ranges::find_if(signs, [](const std::string& name) { return !name.empty(); });
  return sign == std::end(signs) ? "" : *sign;
}

std::optional<Component> component_by_origin(const SortedErrors& errors, const Failure& failure) {
  static constexpr std::array<std::pair<std::string_view, Component>, 7> k_libraries = {{
      {"tile_fwk_passes", Component::pass},
      {"tile_fwk_codegen", Component::codegen},
      {"tile_fwk_compiler", Component::machine},
      {"tile_fwk_runtime", Component::machine},
      {"tile_fwk_simulation", Component::simulation},
      {"tile_fwk", Component::frontend},
      {"pypto_impl", Component::frontend},
  }};
  const Record& root = failure.root;
  if (const auto named = parse_enum<Component>(to_lower(root.module))) {
    return named;
  }
  for (const auto& [library, component] : k_libraries) {
    if (std::ranges::any_of(root.backtrace,
                            [&](const logs::Frame& frame) { return contains(frame.library, library); })) {
      return component;
    }
  }
  const bool passed_through_pypto = std::ranges::any_of(errors.ending, [](const JudgedError& error) {
    const Record& record = error.record();
    return !record.code.empty() || record.marks.is_assertion || record.exception.ends_with("ParserError") ||
           (!record.traceback.empty() && contains(record.traceback.back().place.file, "/pypto/"));
  });
  return passed_through_pypto || root.logger == "PYPTO" || !root.site_function.empty()
             ? std::optional(Component::frontend)
             : std::nullopt;
}

/// A process that died without a word was in whatever wrote the last line of its log, unless PyPTO had shut
/// down.
std::optional<Component> component_at_death(const run::Run& run, const Failure& failure) {
  const std::optional<Record>& last = run.log().last_record;
  if (failure.mode == FailureMode::error || run.log().has_shut_down()) {
    return std::nullopt;
  }
  if (!run.log().last_pass && !run.log().last_generated_op && !run.files().outputs.empty()) {
    return Component::frontend;  // It had begun a function, and reached no pass.
  }
  return last ? parse_enum<Component>(to_lower(last->module)) : std::nullopt;
}

/// Without a log to say so, a bare exception after the last pass's dump is CodeGen's.
bool is_past_the_passes(const run::Run& run, const Failure& failure) {
  return was_compiling(failure) && has_wrappers_code(failure.root) && run.dumps().file_count() > 0 &&
         !run.dumps().unfinished_pass();
}

Component component_of(const SortedErrors& errors, const run::Run& run, const Failure& failure) {
  const auto by_rule = [](const std::optional<JudgedError>& error) {
    return error && error->match.rule != nullptr ? error->match.rule->component : std::nullopt;
  };
  const std::optional<Component> signs[] = {
      failure.pass.empty() ? std::nullopt : std::optional(Component::pass),
      by_rule(errors.cause),
      component_by_code(failure),
      failure.generated_op || (!run.log().last_pass && is_past_the_passes(run, failure))
          ? std::optional(Component::codegen)
          : std::nullopt,
      by_rule(errors.root),
      component_by_origin(errors, failure),
      owns_end_of_log(errors, run, failure) ? component_at_death(run, failure) : std::nullopt,
  };
  const auto* const sign =
      std::ranges::find_if(signs, [](const auto& component) { return component.has_value(); });
  return sign == std::end(signs) ? Component::environment : **sign;
}

/// Assertions and the crash handlers belong to the frontend, but every stage uses them.
bool is_unplaced(const run::Run& run, const Failure& failure) {
  const Record& root = failure.root;
  const bool has_stage_hint =
      run.log().last_pass || !run.files().outputs.empty() || !failure.traceback.empty();
  return failure.component == Component::frontend && !has_stage_hint && !root.logger.empty() &&
         root.site.empty() && root.backtrace.empty();
}

}  // namespace

std::optional<logs::PassStart> pass_left_running(const run::Run& run) {
  const logs::Digest& log = run.log();
  if (log.last_pass || log.last_generated_op) {
    return log.last_pass && !log.last_pass->is_finished ? log.last_pass : std::nullopt;
  }
  const auto dumped = run.dumps().unfinished_pass();
  if (!dumped) {
    return std::nullopt;
  }
  return logs::PassStart{
      .pass = dumped->pass, .function = dumped->function, .record = {.found_at = {dumped->before}}};
}

void locate_failure(const SortedErrors& errors, const run::Run& run, Failure& failure) {
  const logs::Incident* incident = errors.root ? errors.root->incident : nullptr;
  const auto by_code = component_by_code(failure);
  const bool is_after_passes = by_code == Component::codegen || by_code == Component::machine ||
                               failure.root.module == "CODEGEN" || failure.root.module == "MACHINE";

  std::optional<logs::PassStart> started;
  if (incident != nullptr && (incident->pass || incident->generated_op)) {
    started = incident->pass && !incident->pass->is_finished ? incident->pass : std::nullopt;
    failure.generated_op = incident->generated_op;
  } else if (struck_at_end_of_log(failure) && owns_end_of_log(errors, run, failure)) {
    started = pass_left_running(run);
    failure.generated_op = went_past_codegen(run.log(), failure) ? std::nullopt : run.log().last_generated_op;
  } else if (!run.log().last_pass && !failure.root.logger.empty() &&
             (failure.root.module == "PASS" || failure.mode == FailureMode::crash ||
              by_code == Component::pass)) {
    started = pass_left_running(run);  // The log is too terse to name passes.
  }
  if (by_code && by_code != Component::codegen && by_code != Component::frontend) {
    failure.generated_op.reset();
  }
  failure.pass = is_after_passes && !started ? "" : running_pass(errors, started, run, failure);
  failure.function = started && started->pass == failure.pass ? started->function : "";
  failure.component = component_of(errors, run, failure);
  failure.is_unplaced = is_unplaced(run, failure);
}

}  // namespace ptodiag::triage
