#include "diagnosis/analyze.hpp"

#include "diagnosis/whereabouts.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::diagnosis {
namespace {

using knowledge::Component;

Text stage_of(const Finding& finding) {
  if (!finding.pass.empty()) {
    return say("diagnosis.in_pass", {{"pass", finding.pass}});
  }
  if (finding.is_unplaced ||
      (finding.component == Component::environment && finding.manner != Manner::error)) {
    return say("diagnosis.at_unknown_place");
  }
  return finding.component == Component::environment
             ? say("diagnosis.outside_pypto")
             : say("diagnosis.in_component", {{"component", name_of(finding.component)}});
}

/// A rule's texts may also use {stage} and {message}.
Text from_rule(const Text& text, const Finding& finding) {
  TextArgs args = finding.facts;
  args.emplace("stage", stage_of(finding));
  args.emplace("message",
               shorten(first_line(finding.message.empty() ? finding.root.code_name : finding.message), 200));
  return fill(text, args);
}

/// Where a run that printed no error was last heard from.
std::vector<Citation> last_signs_of_life(const Inquiry& inquiry) {
  const logs::Digest& log = inquiry.evidence.log;
  std::vector<Citation> signs;
  if (const auto running = pass_left_running(inquiry.evidence, inquiry.dumps)) {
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

Link symptom_of(const Inquiry& inquiry, const Finding& finding) {
  if (finding.root.text.empty()) {
    const auto status = inquiry.evidence.exit_code;
    return {from_rule(say(status ? "diagnosis.symptom_status" : "diagnosis.symptom_silent"), finding),
            last_signs_of_life(inquiry)};
  }
  Link link{from_rule(say("diagnosis.symptom_error"), finding), {cite(finding.root)}};
  if (finding.cause) {
    link.evidence.push_back(cite(*finding.cause));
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

void start_from_rule(const Inquiry& inquiry, Finding& finding) {
  const knowledge::Rule* rule = inquiry.rule;
  finding.summary = from_rule(
      rule != nullptr && !rule->summary.empty() ? rule->summary : say("diagnosis.summary"), finding);
  finding.chain.symptom = symptom_of(inquiry, finding);
  finding.chain.trigger = trigger_of(finding);
  if (rule == nullptr) {
    return;
  }
  finding.fault = rule->fault;
  finding.confidence = finding.root.text.empty() || !rule->category ? Confidence::guess : Confidence::likely;
  if (!rule->state.empty() && !finding.root.text.empty()) {
    finding.chain.state = {from_rule(rule->state, finding), {cite(finding.cause.value_or(finding.root))}};
  }
  if (!rule->rule.empty()) {
    finding.chain.rule = {from_rule(rule->rule, finding),
                          {{.kind = Citation::Kind::knowledge, .place = {rule->id}}}};
  }
}

/// One rerun brings the logs, the dumps and the kernels, so it is asked for once.
void merge_reruns(std::vector<Missing>& missing) {
  const auto is_rerun = [](const Missing& gap) { return gap.how.en.starts_with("ptodiag diagnose --"); };
  const auto first = std::ranges::find_if(missing, is_rerun);
  if (first == missing.end()) {
    return;
  }
  for (auto other = first + 1; other != missing.end(); ++other) {
    first->what = is_rerun(*other) ? list_of({first->what, other->what}) : first->what;
  }
  missing.erase(std::remove_if(first + 1, missing.end(), is_rerun), missing.end());
}

/// PyPTO logs an assertion's message and a signal's backtrace on the lines after the header, which grep
/// drops.
bool has_lost_its_rest(const logs::Record& root) {
  return root.logger == "PYPTO" && root.backtrace.empty() &&
         (root.message.empty() || root.message.ends_with(" !!!")) && root.site.empty();
}

void note_missing_evidence(const Inquiry& inquiry, Finding& finding) {
  const Evidence& evidence = inquiry.evidence;
  if (has_lost_its_rest(finding.root)) {
    finding.missing.insert(finding.missing.begin(), {say("diagnosis.need_rest"), say("diagnosis.get_rest")});
  }
  const bool has_logs = !evidence.files.logs.empty() || evidence.log.last_pass;
  if (finding.component == Component::pass && !has_logs && evidence.command.empty()) {
    finding.missing.push_back({say("diagnosis.need_logs"), "ptodiag diagnose -- COMMAND"});
  }
  merge_reruns(finding.missing);
  for (Missing& gap : finding.missing) {
    if (!evidence.command.empty() && gap.how.en.starts_with("ptodiag diagnose -- ")) {
      gap.how = say("diagnosis.run_probe");  // That was this run, so only a probe can bring more.
    }
  }
  if (finding.manner != Manner::error && evidence.stack.empty() && finding.root.backtrace.empty() &&
      !has_lost_its_rest(finding.root)) {
    finding.missing.push_back(
        {say("diagnosis.need_stack"),
         say(evidence.command.empty() ? "diagnosis.run_then_probe" : "diagnosis.run_probe")});
  }
}

}  // namespace

Result<> analyze(const Inquiry& inquiry, Finding& finding) {
  start_from_rule(inquiry, finding);
  for (const auto analyser : {trace_kernel, trace_culprit, trace_user_code, trace_source}) {
    analyser(inquiry, finding);
    TRY(inquiry.context.check());
  }
  // Said only now, as the user's script may have cleared the pass.
  if (finding.manner == Manner::crash && !finding.pass.empty() && finding.culprit_pass == finding.pass) {
    finding.summary = sentences({finding.summary, say("culprit.own_crash", {{"pass", finding.pass}})});
  }
  // Python itself says which of the user's lines raised it.
  if (!finding.user_code.empty() && finding.user_code.front().place.brief() == finding.raised_at.brief()) {
    finding.confidence = std::max(finding.confidence, Confidence::likely);
  }
  if (!finding.peers.empty()) {
    const TextArgs args{{"first", finding.peers.front()}, {"count", finding.peers.size()}};
    finding.summary = sentences(
        {finding.summary,
         say(finding.peers.size() > 1 ? "diagnosis.first_process" : "diagnosis.one_process", args)});
  }
  if (finding.fixes.empty() && inquiry.rule != nullptr) {
    for (const Text& fix : inquiry.rule->fixes) {
      finding.fixes.push_back({.text = from_rule(fix, finding)});
    }
  }
  note_missing_evidence(inquiry, finding);
  return {};
}

}  // namespace ptodiag::diagnosis
