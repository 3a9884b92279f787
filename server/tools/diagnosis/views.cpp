#include "tools/diagnosis/views.hpp"

#include "investigation/case_status.hpp"
#include "investigation/investigation.hpp"
#include "report/checks.hpp"
#include "report/facts.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace ptodiag::tools {
namespace {

using diagnosis::Citation;
using diagnosis::Finding;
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

Json chain_json(const Call& call, const diagnosis::Chain& chain) {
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

Json fix_json(const Call& call, const diagnosis::Fix& fix) {
  Json json = {{"text", call.show(fix.text)}};
  for (const diagnosis::Edit& edit : fix.edits) {
    json["edits"].push_back({{"file", edit.place.file},
                             {"line", edit.place.line},
                             {"before", edit.before},
                             {"after", edit.after}});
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
  for (const diagnosis::UserLine& line : finding.user_code) {
    json["user_code"].push_back({{"file", line.place.file},
                                 {"line", line.place.line},
                                 {"why", call.show(line.why)},
                                 {"code", trim(line.code)}});
  }
  json["chain"] = chain_json(call, finding.chain);
  json["fixes"] = Json::array();
  for (const diagnosis::Fix& fix : finding.fixes) {
    json["fixes"].push_back(fix_json(call, fix));
  }
  return json;
}

std::string summary_text(const Call& call, const diagnosis::Diagnosis& diagnosis) {
  constexpr std::size_t k_fixes_shown = 3;
  const Redactor redact = call.redactor();
  const Finding& finding = diagnosis.finding;
  std::string text =
      fmt::format("{}\n{}\n", call.show(report::headline(diagnosis)), call.show(finding.summary));
  const auto add = [&](const Text& label, std::string_view value) {
    text += value.empty() ? "" : fmt::format("{}{}\n", call.show(label), replace_all(value, "\n", "\n    "));
  };
  text += finding.user_code.empty() ? "" : "\n";
  for (const diagnosis::UserLine& line : finding.user_code) {
    text += fmt::format("  {} {}\n", line.place.brief(), call.show(line.why));
    add("      ", trim(line.code));
  }
  text += diagnosis.verdict == diagnosis::Verdict::failed ? "\n" : "";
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
  if (diagnosis.verdict == diagnosis::Verdict::failed) {
    add(say("tools.label_confidence"),
        call.show(say(fmt::format("report.confidence_{}", name_of(finding.confidence)))));
  }
  for (const diagnosis::Missing& missing : finding.missing) {
    add(say("tools.label_missing"),
        call.show(say("tools.missing", {{"what", missing.what}, {"how", missing.how}})));
  }
  return text;
}

std::vector<NextCall> next_calls(const cases::Manifest& manifest, const diagnosis::Diagnosis& diagnosis) {
  const Finding& finding = diagnosis.finding;
  const Json subject = {{"case", manifest.id}};
  if (diagnosis.verdict != diagnosis::Verdict::failed) {
    return {{"search_logs", {{"case", manifest.id}, {"level", "warn"}}}};
  }
  std::vector<NextCall> next;
  if (!manifest.command.empty() && !investigation::is_fixed(manifest)) {
    next.push_back({finding.manner == diagnosis::Manner::error ? "verify_fix" : "probe", subject});
  }
  if (finding.fixes.empty() && !finding.code.empty()) {
    next.push_back({"explain", {{"topic", finding.code}}});
  }
  if (finding.component == Component::environment && finding.category == knowledge::Category::environment) {
    next.push_back({"check_environment", Json::object()});
  } else if (finding.rule_id.starts_with("print-")) {
    next.push_back({"aicore_print", {{"action", "read"}, {"case", manifest.id}}});
  } else if (!finding.timeline.empty() && finding.fault != knowledge::Fault::user) {
    next.push_back({"inspect_graph", subject});
  } else {
    next.push_back({"search_logs", subject});
  }
  return next;
}

}  // namespace

Json classification_json(const Call& call, const Finding& finding) {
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
    if (finding.manner == diagnosis::Manner::crash && !frame.function.empty() &&
        json["frames"].size() < k_frames_shown) {
      json["frames"].push_back(shorten(frame.short_name(), 120));
    }
  }
  if (!finding.peers.empty()) {
    json["processes"] = finding.peers;
  }
  return json;
}

Reply present(const Call& call, const cases::Manifest& manifest, const diagnosis::Diagnosis& diagnosis) {
  const Finding& finding = diagnosis.finding;
  Json data = {
      {"schema", k_schema},
      {"case", manifest.id},
      {"verdict", diagnosis.verdict},
      {"summary", call.show(finding.summary)},
      {"finding", diagnosis.verdict == diagnosis::Verdict::failed ? finding_json(call, finding) : Json()},
      {"missing", Json::array()}};
  for (const diagnosis::Missing& missing : finding.missing) {
    data["missing"].push_back({{"what", call.show(missing.what)}, {"how", call.show(missing.how)}});
  }
  return {.data = std::move(data),
          .text = summary_text(call, diagnosis),
          .next = next_calls(manifest, diagnosis)};
}

std::vector<Text> input_notes(Investigation& investigation) {
  std::vector<Text> notes;
  if (const auto evidence = investigation.evidence()) {
    notes = (*evidence)->notes();
  }
  notes.push_back(investigation.staleness());
  std::ranges::copy(investigation.rule_warnings(), std::back_inserter(notes));
  notes.push_back(investigation::is_fixed(investigation.manifest()) ? say("tools.since_fixed") : Text());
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
  return {{"schema", "integer"}, {"case", "string"},     {"verdict", "string"},
          {"summary", "string"}, {"finding", "object?"}, {"missing", "array"}};
}

}  // namespace ptodiag::tools
