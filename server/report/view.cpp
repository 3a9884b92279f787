#include "report/view.hpp"

#include "cases/secrets.hpp"
#include "report/checks.hpp"
#include "report/facts.hpp"
#include "report/heat_map.hpp"
#include "report/markup.hpp"
#include "report/mermaid.hpp"
#include "report/svg.hpp"
#include "support/encoding.hpp"
#include "support/json.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace ptodiag::report {
namespace {

using analyse::Citation;
using analyse::Finding;

/// Right-aligned line numbers, with the cited line marked.
std::string numbered(const Citation& citation) {
  if (citation.first_line == 0) {
    return citation.excerpt;
  }
  std::vector<std::string> lines;
  int number = citation.first_line;
  for (const std::string_view line : split_lines(citation.excerpt)) {
    lines.push_back(fmt::format("{} {:>4} | {}", number == citation.place.line ? '>' : ' ', number, line));
    ++number;
  }
  return join(lines, "\n");
}

/// A record without its backtrace, which is shown apart.
std::string without_frames(std::string_view text) {
  std::vector<std::string> lines;
  for (const std::string_view line : split_lines(text)) {
    if (contains(line, ") [0x")) {
      break;
    }
    lines.push_back(shorten(line, 1000));
  }
  return join(lines, "\n");
}

std::string listing(const std::vector<logs::Record>& records, const Redactor& redact) {
  constexpr std::size_t k_shown = 25;
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < std::min(records.size(), k_shown); ++i) {
    const logs::Record& record = records[i];
    lines.push_back((record.site.empty() ? "" : "[" + record.site.brief() + "] ") +
                    shorten(redact(record.message), 400) +
                    (record.count > 1 ? fmt::format("  (x{})", record.count) : ""));
  }
  return join(lines, "\n") + (records.size() > k_shown ? "\n..." : "");
}

std::string listing(const std::vector<logs::Frame>& frames) {
  constexpr std::size_t k_shown = 20;
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < std::min(frames.size(), k_shown); ++i) {
    const logs::Frame& frame = frames[i];
    const std::string name = frame.function.empty() ? frame.library + "+" + frame.offset : frame.short_name();
    lines.push_back(fmt::format("#{:<2} {} {}", i, shorten(name, 150), frame.place.str()));
  }
  return join(lines, "\n");
}

std::string listing(const std::vector<logs::PythonFrame>& frames) {
  std::vector<std::string> lines(frames.size());
  std::ranges::transform(frames, lines.begin(), [](const logs::PythonFrame& frame) {
    return fmt::format("{} {}{}{}", frame.place.str(), frame.function, frame.code.empty() ? "" : "\n    ",
                       frame.code);
  });
  return join(lines, "\n");
}

class Viewer {
public:
  Viewer(const Subject& subject, Format format, Language language)
      : m_subject(subject),

        m_format(format),
        m_language(language),
        m_redact(cases::redactor_for(subject.manifest)) {}

  Json view(const std::vector<cases::Checkpoint>& checks) {
    const bool has_failed = m_subject.diagnosis.verdict == triage::Verdict::failed;
    Json view = {{"lang", m_language == Language::chinese ? "zh-CN" : "en"},
                 {"case", m_subject.manifest.id},
                 {"failed", has_failed},
                 {"headline", show(headline(m_subject.diagnosis))},
                 {"summary", show(m_subject.diagnosis.summary)},
                 {"basics", table(basic_facts(m_subject))},
                 {"files", table(file_facts(m_subject.run))},
                 {"harmless", folded(say("report.harmless", {{"count", m_subject.diagnosis.harmless.size()}}),
                                     listing(m_subject.diagnosis.harmless, m_redact))},
                 {"can_rerun", !m_subject.manifest.command.empty()}};
    for (const auto& [key, label] : messages_of("report")) {
      view["say"][key] = label.in(m_language);
    }
    add_findings(view);
    add_appendix(view, checks);
    return view;
  }

private:
  std::string show(const Text& text) const { return m_redact(printable(text.in(m_language))); }

  template <typename Items, typename Convert>
  static Json each(const Items& items, Convert convert) {
    Json list = Json::array();
    for (const auto& item : items) {
      list.push_back(convert(item));
    }
    return list;
  }

  /// Null, which a template skips, when there is nothing to show.
  Json block(const std::string& content, std::string_view syntax = "text") const {
    const std::string shown(trim_end(show(content)));
    return shown.empty() ? Json() : Json{{"content", shown}, {"fence", fence_for(shown)}, {"syntax", syntax}};
  }

  Json folded(const Text& title, const std::string& content) const {
    return content.empty() ? Json() : Json{{"title", show(title)}, {"block", block(content)}};
  }

  Json table(const std::vector<Fact>& facts) const {
    const Json rows = each(facts, [&](const Fact& fact) {
      return Json{{"name", show(fact.name)}, {"value", show(fact.value)}};
    });
    return facts.empty() ? Json() : Json{{"rows", rows}};
  }

  Json grid(const std::vector<std::vector<Text>>& rows) const {
    if (rows.size() < 2) {
      return {};
    }
    Json body = each(rows, [&](const std::vector<Text>& row) {
      return Json{{"cells", each(row, [&](const Text& cell) { return Json{{"cell", show(cell)}}; })}};
    });
    const Json head = body.front()["cells"];
    body.erase(body.begin());
    return {{"head", head}, {"body", body}};
  }

  /// Paths inside the run are given from its root, which the first section names.
  std::string place_of(const Place& place) const {
    const fs::path& root = m_subject.run.files().root;
    const bool is_inside = !root.empty() && is_within(place.file, root);
    return show(
        Place{is_inside ? fs::path(place.file).lexically_relative(root).string() : place.file, place.line}
            .str());
  }

  /// An excerpt is quoted only the first time that it is cited.
  Json citation(const Citation& cited) {
    const std::string excerpt =
        cited.kind == Citation::Kind::log ? without_frames(show(cited.excerpt)) : numbered(cited);
    const bool is_new = m_quoted.insert(excerpt).second;
    return {{"kind", show(say("report.kind_" + std::string(name_of(cited.kind))))},
            {"place", place_of(cited.place)},
            {"block", is_new ? block(excerpt) : Json()}};
  }

  Json citations(const std::vector<Citation>& evidence) {
    return each(evidence, [&](const Citation& cited) { return citation(cited); });
  }

  void add_error(const Finding& finding, Json& view) {
    view["location"] = table(location_facts(finding));
    view["user_code"] = each(finding.user_code, [&](const analyse::UserLine& line) {
      return Json{
          {"place", place_of(line.place)}, {"why", show(line.why)}, {"block", block(line.code, "python")}};
    });
    view["message"] = table(message_facts(finding));
    view["errors"] = citations(finding.chain.symptom.evidence);
    view["silent"] = finding.root.text.empty();
    const std::vector<logs::Frame>& stack = m_subject.run.stack();
    view["folds"] = {folded(say("report.cascade", {{"count", finding.cascade.size()}}),
                            listing(finding.cascade, m_redact)),
                     folded(say("report.backtrace"), listing(stack.empty() ? finding.root.backtrace : stack)),
                     folded(say("report.traceback"), listing(finding.traceback))};
    auto& folds = view["folds"].get_ref<Json::array_t&>();
    std::erase(folds, Json());
  }

  void add_analysis(const Finding& finding, Json& view) {
    view["chain"] = each(links_of(finding.chain), [&](const NamedLink& named) {
      return Json{{"name", show(named.name)},
                  {"text", show(named.link.text)},
                  {"established", named.link.is_established()},
                  {"evidence", citations(named.link.evidence)}};
    });

    view["details"] = each(finding.details, [&](const analyse::Detail& detail) {
      return Json{
          {"title", show(detail.title)},
          {"text", show(detail.text)},
          {"grid", grid(detail.table)},
          {"heat", m_format == Format::html ? Json(heat_svg(detail.heat)) : block(heat_text(detail.heat))},
          {"evidence", citations(detail.evidence)}};
    });
    view["pictures"] = each(finding.pictures, [&](const analyse::Picture& picture) {
      const bool is_html = m_format == Format::html;
      return Json{{"title", show(picture.title)},
                  {"svg", is_html ? m_redact(to_svg(picture)) : ""},
                  {"block", is_html ? Json() : block(to_mermaid(picture), "mermaid")}};
    });
    view["has_pictures"] = !finding.pictures.empty();
    const Json steps = each(finding.timeline, [&](const analyse::PassStep& step) {
      return Json{{"name", show(step.name)},
                  {"culprit", step.name == finding.culprit_pass},
                  {"reporter", step.name == finding.pass},
                  {"candidate", std::ranges::count(finding.candidate_passes, step.name) > 0},
                  {"unchanged", step.changed_graph == false}};
    });
    view["timeline"] = steps.empty() ? Json() : Json{{"steps", steps}};
  }

  void add_callers_analysis(Json& view) {
    const CallerNotes& notes = m_subject.notes;
    if (!notes.analysis.empty() || !notes.evidence.empty()) {
      view["caller"] = {
          {"paragraphs", each(split_lines(notes.analysis),
                              [&](std::string_view line) { return Json{{"text", show(line)}}; })},
          {"evidence", citations(notes.evidence)}};
    }
  }

  void add_fixes(const Finding& finding, const std::vector<std::string>& theirs, Json& view) const {
    Json& fixes = view["fixes"] = each(finding.fixes, [&](const analyse::Fix& fix) {
      std::string diff;
      for (const analyse::Edit& edit : fix.edits) {
        diff += fmt::format("@@ {} @@\n-{}\n+{}\n", edit.place.brief(), edit.before,
                            replace_all(edit.after, "\n", "\n+"));
      }
      return Json{{"text", show(fix.text)},
                  {"diff", block(diff, "diff")},
                  {"command", block(fix.command, "sh")},
                  {"theirs", false}};
    });
    for (const std::string& fix : theirs) {
      fixes.push_back({{"text", show(fix)}, {"theirs", true}});
    }
    for (std::size_t i = 0; i < fixes.size(); ++i) {
      fixes[i]["number"] = std::to_string(i + 1);
    }
  }

  /// Each section goes through the findings. Fallout is only listed.
  void add_findings(Json& view) {
    const analyse::Diagnosis& diagnosis = m_subject.diagnosis;
    const bool is_one = diagnosis.findings.size() == 1;
    std::vector<std::vector<Text>> overview = {{"#", say("report.tests"), say("report.what_failed")}};
    view["findings"] = Json::array();
    for (std::size_t i = 0; i < diagnosis.findings.size(); ++i) {
      const Finding& finding = diagnosis.findings[i];
      overview.push_back(
          {i + 1, tests_of(finding), finding.is_fallout ? say("report.fallout") : finding.summary});
      if (i == 0 || !finding.is_fallout) {
        Json& shown =
            view["findings"].emplace_back(Json{{"label", is_one ? "" : show(label_of(diagnosis, i))}});
        add_error(finding, shown);
        add_analysis(finding, shown);
        add_fixes(finding, i == 0 ? m_subject.notes.fixes : std::vector<std::string>(), shown);
      }
    }
    view["overview"] = is_one ? Json() : grid(overview);
    if (!diagnosis.findings.empty()) {
      view["probe"] = table(probe_facts(m_subject.manifest));
      add_callers_analysis(view);
    }
  }

  void add_appendix(Json& view, const std::vector<cases::Checkpoint>& checks) const {
    std::vector<std::vector<Text>> missing = {{say("report.missing_what"), say("report.missing_how")}};
    for (const analyse::Missing& gap : m_subject.diagnosis.missing) {
      missing.push_back({gap.what, gap.how});
    }
    std::vector<std::vector<Text>> results = {{say("report.check"), say("report.result")}};
    for (const cases::Checkpoint& check : checks) {
      results.push_back(
          {say("report.check_" + check.name), check.is_passed ? say("report.passed") : check.missing});
    }
    std::vector<std::vector<Text>> returns = {
        {say("report.check"), say("report.missing_what"), say("report.back_to"), say("report.action")}};
    for (const cases::Return& back : m_subject.returns) {
      returns.push_back({back.checkpoint, back.missing, back.to_step, back.action});
    }
    std::vector<std::vector<Text>> attempts = {
        {"#", say("report.time"), say("report.purpose"), say("report.exit_status"), say("report.result")}};
    for (const cases::Attempt& attempt : m_subject.manifest.attempts) {
      attempts.push_back({attempt.number, attempt.started, name_of(attempt.purpose),
                          describe(attempt.outcome), sentences({attempt.means, attempt.result})});
    }
    view["missing"] = grid(missing);
    view["checks"] = grid(results);
    view["returns"] = grid(returns);
    view["attempts"] = grid(attempts);
  }

  const Subject& m_subject;

  Format m_format;
  Language m_language;
  Redactor m_redact;
  std::set<std::string> m_quoted;
};

}  // namespace

Json view_of(const Subject& subject, const std::vector<cases::Checkpoint>& checks, Format format,
             Language language) {
  return Viewer(subject, format, language).view(checks);
}

}  // namespace ptodiag::report
