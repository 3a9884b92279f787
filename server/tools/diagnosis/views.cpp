#include "tools/diagnosis/views.hpp"

#include "cases/investigation.hpp"
#include "cases/status.hpp"
#include "report/checks.hpp"
#include "report/facts.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace ptodiag::tools {
namespace {

using analyse::Citation;
using analyse::Finding;
using knowledge::Component;

constexpr int k_schema = 1;

/// "file:line: the cited line". The report has the whole excerpt.
std::string brief(const Citation& citation, const Redactor& redact) {
  const std::vector<std::string_view> lines = split_lines(citation.excerpt);
  const auto index =
      static_cast<std::size_t>(citation.first_line > 0 ? citation.place.line - citation.first_line : 0);
  const bool is_quoted = index < lines.size() && citation.kind != Citation::Kind::log;
  return citation.place.brief() + (is_quoted ? ": " + shorten(redact(trim(lines[index])), 140) : "");
}

Json chain_json(const Call& call, const analyse::Chain& chain) {
  const Redactor redact = call.redactor();
  Json links;
  for (const report::NamedLink& named : report::links_of(chain)) {
    Json& link = links[std::string(named.key)] = Json::object();
    if (named.link.is_established()) {
      link["text"] = call.show(named.link.text);
      for (const Citation& citation : named.link.evidence) {
        link["evidence"].push_back(brief(citation, redact));
      }
    }
  }
  return links;
}

Json fix_json(const Call& call, const analyse::Fix& fix) {
  Json json = {{"text", call.show(fix.text)}};
  if (!fix.edits.empty()) {
    json["edits"] = edits_json(fix.edits);
  }
  if (!fix.command.empty()) {
    json["command"] = fix.command;
  }
  return json;
}

Json finding_json(const Call& call, const Finding& finding) {
  Json json = classification_json(call, finding);
  json["culprit_pass"] = string_or_null(finding.culprit_pass);
  if (!finding.candidate_passes.empty()) {
    json["candidate_passes"] = finding.candidate_passes;
  }
  json["fault"] = finding.fault;
  json["confidence"] = finding.confidence;
  json["user_code"] = Json::array();
  for (const analyse::UserLine& line : finding.user_code) {
    json["user_code"].push_back({{"file", line.place.file},
                                 {"line", line.place.line},
                                 {"why", call.show(line.why)},
                                 {"code", trim(line.code)}});
  }
  json["chain"] = chain_json(call, finding.chain);
  json["fixes"] = Json::array();
  for (const analyse::Fix& fix : finding.fixes) {
    json["fixes"].push_back(fix_json(call, fix));
  }
  return json;
}

Json entry_json(const Call& call, const Finding& finding) {
  Json json = brief_json(finding);
  json["summary"] = call.show(finding.summary);
  json["user_line"] = finding.user_code.empty() ? Json() : Json(finding.user_code.front().place);
  return json;
}

/// The failures after the first, each with its tests, its line and its first fix.
std::string other_failures_text(const Call& call, const analyse::Diagnosis& diagnosis) {
  constexpr std::size_t k_shown = 6;
  const std::size_t count = diagnosis.findings.size();
  std::string text;
  for (std::size_t i = 1; i < std::min(count, k_shown); ++i) {
    const Finding& finding = diagnosis.findings[i];
    text += fmt::format("\n{}\n  {}\n", call.show(report::label_of(diagnosis, i)),
                        call.show(finding.is_fallout ? say("report.fallout") : finding.summary));
    if (!finding.is_fallout && !finding.user_code.empty()) {
      text +=
          fmt::format("  {} {}\n", finding.user_code[0].place.brief(), call.show(finding.user_code[0].why));
    }
    if (!finding.is_fallout && !finding.fixes.empty()) {
      text += fmt::format("  {}{}\n", call.show(say("tools.label_fix")), call.show(finding.fixes[0].text));
    }
  }
  return count > k_shown
             ? text + "\n" + call.show(say("tools.more_failures", {{"count", count - k_shown}})) + "\n"
             : text;
}

std::string summary_text(const Call& call, const analyse::Diagnosis& diagnosis) {
  constexpr std::size_t k_fixes_shown = 3;
  const Redactor redact = call.redactor();
  const Finding& finding = diagnosis.finding();
  std::string text =
      fmt::format("{}\n{}\n", call.show(report::headline(diagnosis)), call.show(diagnosis.summary));
  const auto add = [&](const Text& label, std::string_view value) {
    text += value.empty() ? "" : fmt::format("{}{}\n", call.show(label), replace_all(value, "\n", "\n    "));
  };
  add(say("tools.label_tests"), call.show(report::tests_of(finding)));
  text += finding.user_code.empty() ? "" : "\n";
  for (const analyse::UserLine& line : finding.user_code) {
    text += fmt::format("  {} {}\n", line.place.brief(), call.show(line.why));
    add("      ", trim(line.code));
  }
  text += diagnosis.verdict == triage::Verdict::failed ? "\n" : "";
  add(say("tools.label_error"), shorten(redact(finding.message), 400));
  add(say("tools.label_cause"), finding.cause ? shorten(redact(finding.cause->message), 400) : "");
  add(say("tools.label_raised_at"), finding.raised_at.brief());
  add(say("tools.label_culprit"), finding.culprit_pass);
  add(say("tools.label_candidates"), join(finding.candidate_passes, ", "));
  add(say("tools.label_state"),
      finding.chain.state.text == finding.summary ? "" : call.show(finding.chain.state.text));
  text += finding.fixes.empty() || text.ends_with("\n\n") ? "" : "\n";
  for (std::size_t i = 0; i < std::min(finding.fixes.size(), k_fixes_shown); ++i) {
    add(say("tools.label_fix"), call.show(finding.fixes[i].text));
    add("    $ ", finding.fixes[i].command);
  }
  if (diagnosis.verdict == triage::Verdict::failed) {
    add(say("tools.label_confidence"),
        call.show(say(fmt::format("report.confidence_{}", name_of(finding.confidence)))));
  }
  for (const analyse::Missing& missing : diagnosis.missing) {
    add(say("tools.label_missing"),
        call.show(say("tools.missing", {{"what", missing.what}, {"how", missing.how}})));
  }
  return text + other_failures_text(call, diagnosis);
}

std::vector<NextCall> next_calls(const cases::Manifest& manifest, const analyse::Diagnosis& diagnosis) {
  const Finding& finding = diagnosis.finding();
  const Json subject = {{"case", manifest.id}};
  if (diagnosis.verdict != triage::Verdict::failed) {
    return {{"search_logs", {{"case", manifest.id}, {"level", "warn"}}}};
  }
  std::vector<NextCall> next;
  if (!manifest.command.empty() && !cases::is_fixed(manifest)) {
    const bool has_edits =
        !finding.candidates.empty() ||
        std::ranges::any_of(finding.fixes, [](const auto& fix) { return !fix.edits.empty(); });
    if (std::ranges::count(finding.missing, analyse::Followup::values, &analyse::Missing::followup) > 0) {
      next.push_back({"check_values", subject});
    } else if (manifest.proof() != nullptr) {
      next.push_back({"fix", {{"case", manifest.id}, {"apply", true}}});
    } else {
      next.push_back({has_edits                                       ? "fix"
                      : finding.mode == knowledge::FailureMode::error ? "verify_fix"
                                                                      : "probe",
                      subject});
    }
  }
  if (!manifest.command.empty() && finding.fault == knowledge::Fault::compiler) {
    next.push_back({"shrink", subject});
    if (!finding.culprit_pass.empty() && !finding.ops.empty() &&
        std::ranges::count(manifest.attempts, run::Probe::watch, &cases::Attempt::probe) == 0) {
      next.push_back({"probe", {{"case", manifest.id}, {"means", "watch"}}});
    }
  }
  if (finding.fixes.empty() && !finding.code.empty()) {
    next.push_back({"explain", {{"topic", finding.code}}});
  }
  if (finding.component == Component::environment && finding.category == knowledge::Category::environment) {
    next.push_back({"check_environment", Json::object()});
  } else if (finding.method.analyser == knowledge::KernelAnalyser::print) {
    next.push_back({"aicore_print", {{"action", "read"}, {"case", manifest.id}}});
  } else if (!finding.timeline.empty() && finding.fault != knowledge::Fault::user) {
    next.push_back({"inspect_graph", subject});
  } else {
    next.push_back({"search_logs", subject});
  }
  return next;
}

}  // namespace

Json edits_json(const std::vector<analyse::Edit>& edits) {
  Json json = Json::array();
  for (const analyse::Edit& edit : edits) {
    json.push_back({{"file", edit.place.file},
                    {"line", edit.place.line},
                    {"before", edit.before},
                    {"after", edit.after}});
  }
  return json;
}

Json brief_json(const triage::Failure& failure) {
  Json json = {{"component", failure.component},
               {"code", string_or_null(failure.code)},
               {"category", failure.category},
               {"pass", string_or_null(failure.pass)},
               {"tests", failure.tests}};
  if (failure.is_fallout) {
    json["fallout"] = true;
  }
  return json;
}

Json classification_json(const Call& call, const triage::Failure& finding) {
  const Redactor redact = call.redactor();
  Json json = {{"component", finding.component},
               {"code", string_or_null(finding.code)},
               {"category", finding.category},
               {"pass", string_or_null(finding.pass)},
               {"function", string_or_null(finding.function)},
               {"message", shorten(redact(finding.message), 900)},
               {"raised_at", finding.raised_at.empty() ? Json() : Json(finding.raised_at)}};
  if (finding.is_unplaced) {
    json["unplaced"] = true;
  }
  if (finding.cause) {
    json["cause"] = shorten(redact(finding.cause->message), 900);
  }
  // The next errors often hold the detail: the producer, the assertion's own words, what make said.
  constexpr std::size_t k_related_shown = 3;
  for (const logs::Record& record : finding.cascade) {
    const bool is_news = !contains(record.message, first_line(finding.message)) &&
                         (!finding.cause || record.message != finding.cause->message);
    if (is_news && json["related"].size() < k_related_shown) {
      json["related"].push_back(elide(redact(record.message), 300));
    }
  }
  constexpr std::size_t k_frames_shown = 3;
  for (const logs::Frame& frame : finding.root.backtrace) {
    if (finding.mode == knowledge::FailureMode::crash && !frame.function.empty() &&
        json["frames"].size() < k_frames_shown) {
      json["frames"].push_back(shorten(frame.short_name(), 120));
    }
  }
  if (!finding.peers.empty()) {
    json["processes"] = finding.peers;
  }
  return json;
}

Reply present(const Call& call, const cases::Manifest& manifest, const analyse::Diagnosis& diagnosis) {
  const Finding& finding = diagnosis.finding();
  Json data = {
      {"schema", k_schema},
      {"case", manifest.id},
      {"verdict", diagnosis.verdict},
      {"summary", call.show(diagnosis.summary)},
      {"finding", diagnosis.verdict == triage::Verdict::failed ? finding_json(call, finding) : Json()},
      {"findings", Json::array()},
      {"missing", Json::array()}};
  for (const Finding& each : diagnosis.findings) {
    data["findings"].push_back(entry_json(call, each));
  }
  for (const analyse::Missing& missing : diagnosis.missing) {
    data["missing"].push_back({{"what", call.show(missing.what)}, {"how", call.show(missing.how)}});
  }
  return {.data = std::move(data),
          .text = summary_text(call, diagnosis),
          .next = next_calls(manifest, diagnosis)};
}

std::vector<Text> input_notes(Investigation& investigation) {
  std::vector<Text> notes;
  if (const auto run = investigation.run()) {
    notes = (*run)->notes();
  }
  notes.push_back(investigation.staleness());
  std::ranges::copy(investigation.rule_warnings(), std::back_inserter(notes));
  notes.push_back(cases::is_fixed(investigation.manifest()) ? say("tools.since_fixed") : Text());
  return notes;
}

void add_notes(const Call& call, const std::vector<Text>& notes, Reply& reply) {
  Json& shown = reply.data.emplace("notes", Json::array()).first.value();
  for (const std::string& note : call.show_all(notes)) {
    shown.push_back(note);
    reply.text += (reply.text.ends_with('\n') ? "" : "\n") + call.show(say("tools.label_note")) + note + "\n";
  }
}

std::vector<Field> diagnosis_fields() {
  return {{"schema", "integer"},  {"case", "string"},    {"verdict", "string"}, {"summary", "string"},
          {"finding", "object?"}, {"findings", "array"}, {"missing", "array"}};
}

}  // namespace ptodiag::tools
