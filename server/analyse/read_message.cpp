#include "analyse/analysers.hpp"
#include "analyse/script/platform.hpp"
#include "knowledge/codegen_errors.hpp"
#include "knowledge/codes.hpp"
#include "knowledge/explanations.hpp"
#include "knowledge/passes.hpp"
#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"
#include "triage/stage.hpp"

#include <algorithm>

namespace ptodiag::analyse {
namespace {

using knowledge::Component;

Text stage_of(const Finding& finding) {
  if (!finding.pass.empty()) {
    return say("diagnosis.in_pass", {{"pass", finding.pass}});
  }
  if (finding.is_unplaced ||
      (finding.component == Component::environment && finding.mode != FailureMode::error)) {
    return say("diagnosis.at_unknown_place");
  }
  return finding.component == Component::environment
             ? say("diagnosis.outside_pypto")
             : say("diagnosis.in_component", {{"component", name_of(finding.component)}});
}

/// 0.2.0 prints no enum name, by which a code that has since moved is known.
knowledge::CodeExplanation explain_own_code(const Finding& finding) {
  const bool is_old = release_of(finding) == knowledge::Release::wheel && finding.root.code_name.empty();
  return knowledge::explain_code(is_old ? knowledge::code_once_numbered(finding.code) : finding.code);
}

/// The first line of the message; for an error that has none, what its code means or where it was raised.
Text gist_of(const Finding& finding) {
  if (const std::string_view line = first_line(finding.message); !line.empty()) {
    return shorten(line, 200);
  }
  const std::vector<knowledge::Code>& codes = knowledge::known_codes();
  const auto known = std::ranges::find(codes, finding.code, &knowledge::Code::code);
  const std::string name = known != codes.end() && finding.root.code_name.empty() && finding.root.site.empty()
                               ? known->full_name()
                               : finding.root.code_name;
  const std::string& function = finding.root.site_function;
  return sentences({say(function.empty() ? "diagnosis.no_message" : "diagnosis.no_message_in",
                        {{"code", trim(finding.code + " " + name)}, {"function", function}}),
                    explain_own_code(finding).rule});
}

/// What to do when nothing more is known.
Text general_advice(const Finding& finding) {
  const Text of_code = explain_own_code(finding).advice;
  return of_code.empty() ? say("advice." + std::string(name_of(finding.component))) : of_code;
}

/// A rule's texts may also use {stage} and {message}.
Text from_rule(const Text& text, const Finding& finding) {
  TextArgs args = finding.facts;
  args.emplace("stage", stage_of(finding));
  args.emplace("message", gist_of(finding));
  return fill(text, args);
}

/// Where a run that printed no error was last heard from.
std::vector<Citation> last_signs_of_life(const Inquiry& inquiry) {
  const logs::Digest& log = inquiry.run.log();
  std::vector<Citation> signs;
  if (const auto running = triage::pass_left_running(inquiry.run)) {
    signs.push_back(cite(running->record));
    signs.back().kind = running->record.text.empty() ? Citation::Kind::graph : Citation::Kind::log;
  }
  if (log.last_record && (signs.empty() || signs.front().place != log.last_record->found_at)) {
    signs.push_back(cite(*log.last_record));
  }
  if (signs.empty() && !log.console_tail.empty()) {
    signs.push_back(cite(log.console_tail.back()));
  }
  return signs;
}

/// A pass often gives its reason as a warning, and then only an error that says it gave up.
void add_last_warning(const logs::Record& root, Link& link) {
  constexpr std::uint64_t k_reach = 600;
  static const Pattern warning(R"((?m)^\[WARN \] PYPTO\((\d+)\):[^\n]*?\]:(?:\[[\w.]+\]:)?(.+)\n\z)");
  const auto log = open_for_reading(root.found_at.file);
  const std::uint64_t start = root.offset - std::min(root.offset, k_reach);
  const std::string before = log ? read_part(*log, start, root.offset - start) : "";
  if (const auto match = warning.search(before); match && match->integer(1) == root.thread) {
    extend(
        link, say("culprit.warned", {{"warning", printable((*match)[2])}}),
        {{Citation::Kind::log, {root.found_at.file, root.found_at.line - 1}, printable(trim((*match)[0]))}});
  }
}

Link symptom_of(const Inquiry& inquiry, const Finding& finding) {
  if (finding.is_silent()) {
    const auto status = inquiry.run.exit_code();
    return {from_rule(say(status ? "diagnosis.symptom_status" : "diagnosis.symptom_silent"), finding),
            last_signs_of_life(inquiry)};
  }
  Link link{from_rule(say("diagnosis.symptom_error"), finding), {cite(finding.root)}};
  if (finding.cause) {
    link.evidence.push_back(cite(*finding.cause));
  }
  if (!finding.pass.empty()) {
    add_last_warning(finding.root, link);
  }
  return link;
}

/// What the log alone shows of the raising site. With a checkout, trace_source() does better.
Link trigger_of(const Finding& finding) {
  const logs::Record& root = finding.root;
  if (!finding.raised_at.empty()) {
    const std::string site =
        finding.raised_at.brief() + (root.site_function.empty() ? "" : " (" + root.site_function + ")");
    return {say("diagnosis.trigger_site", {{"site", site}}), {cite(root)}};
  }
  const auto frame = std::ranges::find_if(root.backtrace, &logs::Frame::is_pyptos_function);
  if (frame == root.backtrace.end()) {
    return {};
  }
  return {say("diagnosis.trigger_frame", {{"function", frame->short_name()}}), {cite(root)}};
}

Citation cite_knowledge(const std::string& id) {
  return {.kind = Citation::Kind::knowledge, .place = {id}};
}

/// What must hold, by the error's code, or else by what the pass is there to ensure.
Link general_rule(const Finding& finding) {
  if (const Text of_code = explain_own_code(finding).rule; !of_code.empty()) {
    return {of_code, {cite_knowledge(finding.code)}};
  }
  const std::string& pass = finding.pass;
  if (knowledge::is_pass(pass) &&
      (finding.mode == FailureMode::error || finding.mode == FailureMode::crash)) {
    return {say("source.pass_ensures", {{"pass", pass}, {"ensures", knowledge::explain_pass(pass).ensures}}),
            {cite_knowledge(pass)}};
  }
  return {};
}

Claim describe_failure(const Inquiry& inquiry) {
  const Finding& finding = inquiry.so_far;
  Claim claim;
  claim.says.summary = from_rule(say("diagnosis.summary"), finding);
  claim.says.symptom = symptom_of(inquiry, finding);
  claim.says.trigger = trigger_of(finding);
  claim.says.rule = general_rule(finding);
  claim.fixes.push_back({.text = general_advice(finding)});
  if (const auto known = knowledge::find_codegen_error(finding.root.code_name);
      known && finding.method.analyser == knowledge::KernelAnalyser::generation) {
    claim.says.rule = {known->rule, {cite_knowledge(known->enumerator)}};
    claim.bearing = Bearing::plausible;
  }
  if (!finding.masked_code.empty()) {
    extend(claim.adds.symptom, say("codegen.masked", {{"code", finding.masked_code}}));
  }
  return claim;
}

Claim apply_rule(const knowledge::Rule& rule, const Finding& finding) {
  Claim claim{.basis = Basis::rule, .suspect = {rule.fault}};
  claim.says.summary = from_rule(rule.summary, finding);
  claim.says.rule = {from_rule(rule.rule, finding), {cite_knowledge(rule.id)}};
  if (!finding.is_silent()) {
    claim.says.state = {from_rule(rule.state, finding), {cite(finding.cause.value_or(finding.root))}};
    claim.bearing = rule.category ? std::optional(Bearing::plausible) : std::nullopt;
  }
  // Anyone may have written a project's advice, so it must not pass for ours.
  const Text origin =
      rule.is_built_in ? Text() : say("diagnosis.from_project_rule", {{"place", rule.defined_at.str()}});
  for (const Text& fix : rule.fixes) {
    claim.fixes.push_back({.text = sentences({origin, from_rule(fix, finding)})});
  }
  if (!rule.summary.empty()) {
    claim.says.summary = sentences(
        {claim.says.summary,
         origin.empty() ? origin : say("diagnosis.by_project_rule", {{"place", rule.defined_at.brief()}})});
  }
  return claim;
}

}  // namespace

Claims read_message(const Inquiry& inquiry) {
  const Finding& finding = inquiry.so_far;
  Claims claims{describe_failure(inquiry)};
  if (!finding.peers.empty()) {
    const TextArgs args{{"first", finding.peers.front()}, {"count", finding.peers.size()}};
    claims[0].add_to_summary(
        say(finding.peers.size() > 1 ? "diagnosis.first_process" : "diagnosis.one_process", args));
  }
  // sys.exit("why") prints its reason like any other line.
  if (const auto& tail = inquiry.run.log().console_tail;
      finding.is_silent() && finding.mode == FailureMode::error && !tail.empty()) {
    claims[0].add_to_summary(say("diagnosis.last_line", {{"line", shorten(trim(tail.back().text), 200)}}));
  }
  if (inquiry.rule != nullptr) {
    claims.push_back(apply_rule(*inquiry.rule, finding));
  }
  return claims;
}

}  // namespace ptodiag::analyse
