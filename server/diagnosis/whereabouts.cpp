#include "diagnosis/whereabouts.hpp"

#include "knowledge/codes.hpp"
#include "knowledge/passes.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <array>

namespace ptodiag::diagnosis {
namespace {

using knowledge::Component;
using logs::Record;

std::optional<Component> component_by_code(const Finding& finding) {
  return has_wrappers_code(finding.root) ? std::nullopt : knowledge::component_of_code(finding.code);
}

/// Errors of the kernel's own Python are raised before compiling begins, and are worded otherwise.
bool was_compiling(const Finding& finding) {
  return finding.root.logger.empty() && contains(finding.root.text, "Failed to compile function");
}

/// Whether the failure left no record of its own, so that the end of the log is where it happened.
bool struck_at_end_of_log(const Finding& finding) {
  return finding.root.logger.empty() &&
         (finding.root.text.empty() || finding.manner != Manner::error || was_compiling(finding) ||
          has_wrappers_code(finding.root) || component_by_code(finding) == Component::pass);
}

/// Whether a run that ended without an error of PyPTO's had logged other work after its last generated op.
bool went_past_codegen(const logs::Digest& log, const Finding& finding) {
  return (finding.root.text.empty() || finding.manner != Manner::error) && log.last_record &&
         log.last_record->level < logs::Level::error && log.last_record->module != "CODEGEN";
}

std::string pass_that_gave_up(const SortedErrors& errors, const Finding& finding) {
  static const Pattern gave_up(R"((?:Run|check(?: the necessary items)? of) pass [<\[](\w+)[>\]] failed)");
  if (const auto match = gave_up.search(finding.root.message)) {
    return match->str(1);
  }
  for (const JudgedError& error : errors.cascade) {
    const Record& record = error.record();
    const auto match = gave_up.search(record.message);
    if (match && record.logger == finding.root.logger && record.thread == finding.root.thread) {
      return match->str(1);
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
                         const Evidence& evidence, const Finding& finding) {
  const Record& root = finding.root;
  const knowledge::Rule* rule = errors.root ? errors.root->match.rule : nullptr;
  const bool is_from_pass =
      root.module == "PASS" || !root.tag.empty() || root.origin == logs::Origin::exception;
  const std::string signs[] = {
      pass_that_gave_up(errors, finding),
      started ? started->pass : "",
      pass_on_stack(evidence.stack),
      pass_on_stack(root.backtrace),
      is_from_pass ? knowledge::pass_of_file(root.site.base_name()).value_or("") : "",
      rule != nullptr ? rule->pass : "",
      pass_of_tag(root.tag),
  };
  const auto* const sign = std::ranges::find_if(signs, [](const std::string& name) { return !name.empty(); });
  return sign == std::end(signs) ? "" : *sign;
}

std::optional<Component> component_by_origin(const SortedErrors& errors, const Finding& finding) {
  static constexpr std::array<std::pair<std::string_view, Component>, 7> k_libraries = {{
      {"tile_fwk_passes", Component::pass},
      {"tile_fwk_codegen", Component::codegen},
      {"tile_fwk_compiler", Component::machine},
      {"tile_fwk_runtime", Component::machine},
      {"tile_fwk_simulation", Component::simulation},
      {"tile_fwk", Component::frontend},
      {"pypto_impl", Component::frontend},
  }};
  const Record& root = finding.root;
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
    return !record.code.empty() || record.message.starts_with("ASSERTION FAILED") ||
           record.exception.ends_with("ParserError") ||
           (!record.traceback.empty() && contains(record.traceback.back().place.file, "/pypto/"));
  });
  return passed_through_pypto || root.logger == "PYPTO" || !root.site_function.empty()
             ? std::optional(Component::frontend)
             : std::nullopt;
}

/// A process that died without a word was in whatever wrote the last line of its log, unless PyPTO had shut
/// down.
std::optional<Component> component_at_death(const Evidence& evidence, const Finding& finding) {
  const std::optional<Record>& last = evidence.log.last_record;
  if (finding.manner == Manner::error || evidence.log.has_shut_down()) {
    return std::nullopt;
  }
  if (!evidence.log.last_pass && !evidence.log.last_generated_op && !evidence.files.outputs.empty()) {
    return Component::frontend;  // It had begun a function, and reached no pass.
  }
  return last ? parse_enum<Component>(to_lower(last->module)) : std::nullopt;
}

/// Without a log to say so, a bare exception after the last pass's dump is CodeGen's.
bool is_past_the_passes(const graph::Dumps& dumps, const Finding& finding) {
  return was_compiling(finding) && has_wrappers_code(finding.root) && dumps.file_count() > 0 &&
         !dumps.unfinished_pass();
}

Component component_of(const SortedErrors& errors, const Evidence& evidence, const graph::Dumps& dumps,
                       const Finding& finding) {
  const auto by_rule = [](const std::optional<JudgedError>& error) {
    return error && error->match.rule != nullptr ? error->match.rule->component : std::nullopt;
  };
  const std::optional<Component> signs[] = {
      finding.pass.empty() ? std::nullopt : std::optional(Component::pass),
      by_rule(errors.cause),
      component_by_code(finding),
      finding.generated_op || (!evidence.log.last_pass && is_past_the_passes(dumps, finding))
          ? std::optional(Component::codegen)
          : std::nullopt,
      by_rule(errors.root),
      component_by_origin(errors, finding),
      component_at_death(evidence, finding),
  };
  const auto* const sign =
      std::ranges::find_if(signs, [](const auto& component) { return component.has_value(); });
  return sign == std::end(signs) ? Component::environment : **sign;
}

/// Assertions and the crash handlers belong to the frontend, but every stage uses them.
bool is_unplaced(const Evidence& evidence, const Finding& finding) {
  const Record& root = finding.root;
  const bool has_stage_hint =
      evidence.log.last_pass || !evidence.files.outputs.empty() || !finding.traceback.empty();
  return finding.component == Component::frontend && !has_stage_hint && !root.logger.empty() &&
         root.site.empty() && root.backtrace.empty();
}

}  // namespace

std::optional<logs::PassStart> pass_left_running(const Evidence& evidence, const graph::Dumps& dumps) {
  const logs::Digest& log = evidence.log;
  if (log.last_pass || log.last_generated_op) {
    return log.last_pass && !log.last_pass->is_finished ? log.last_pass : std::nullopt;
  }
  const auto dumped = dumps.unfinished_pass();
  if (!dumped) {
    return std::nullopt;
  }
  return logs::PassStart{
      .pass = dumped->pass, .function = dumped->function, .record = {.found_at = {dumped->before}}};
}

void locate_failure(const SortedErrors& errors, const Evidence& evidence, const graph::Dumps& dumps,
                    Finding& finding) {
  const logs::Incident* incident = errors.root ? errors.root->incident : nullptr;
  const auto by_code = component_by_code(finding);
  const bool is_after_passes = by_code == Component::codegen || by_code == Component::machine ||
                               finding.root.module == "CODEGEN" || finding.root.module == "MACHINE";

  std::optional<logs::PassStart> started;
  if (incident != nullptr && (incident->pass || incident->generated_op)) {
    started = incident->pass && !incident->pass->is_finished ? incident->pass : std::nullopt;
    finding.generated_op = incident->generated_op;
  } else if (struck_at_end_of_log(finding)) {
    started = pass_left_running(evidence, dumps);
    finding.generated_op =
        went_past_codegen(evidence.log, finding) ? std::nullopt : evidence.log.last_generated_op;
  } else if (!evidence.log.last_pass && !finding.root.logger.empty() &&
             (finding.root.module == "PASS" || finding.manner == Manner::crash ||
              by_code == Component::pass)) {
    started = pass_left_running(evidence, dumps);  // The log is too terse to name passes.
  }
  if (by_code && by_code != Component::codegen && by_code != Component::frontend) {
    finding.generated_op.reset();
  }
  finding.pass = is_after_passes && !started ? "" : running_pass(errors, started, evidence, finding);
  finding.function = started && started->pass == finding.pass ? started->function : "";
  finding.component = component_of(errors, evidence, dumps, finding);
  finding.is_unplaced = is_unplaced(evidence, finding);
}

}  // namespace ptodiag::diagnosis
