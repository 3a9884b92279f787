#include "report/checks.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::report {
namespace {

cases::Checkpoint outcome(std::string name, const std::vector<Text>& gaps) {
  return {std::move(name), gaps.empty(), sentences(gaps)};
}

struct Section {
  std::string_view heading;
  bool has_content = false;
};

std::vector<Section> sections_of(std::string_view markdown) {
  std::vector<Section> sections;
  std::string_view fence;
  for (const std::string_view line : split_lines(markdown)) {
    if (fence.empty() && line.starts_with("## ")) {
      sections.push_back({line});
      continue;
    }
    if (fence.empty() ? line.starts_with("```") : line == fence) {
      fence = fence.empty() ? line.substr(0, line.find_first_not_of('`')) : "";
    }
    if (!sections.empty() && !trim(line).empty()) {
      sections.back().has_content = true;
    }
  }
  return sections;
}

/// A file, an identifier from code, a flag, a command or a number.
bool is_concrete(std::string_view text) {
  static const Pattern something(
      R"(\w\.(?:py|cpp|h|json|yaml|sh)\b|[A-Za-z]_\w|[a-z][A-Z]|\w\(|--\w|\w=|\d|ptodiag |pypto\.)");
  return something.found_in(text);
}

}  // namespace

std::vector<NamedLink> links_of(const analyse::Chain& chain) {
  return {{"symptom", say("report.symptom"), chain.symptom},
          {"trigger", say("report.trigger"), chain.trigger},
          {"state", say("report.state"), chain.state},
          {"rule", say("report.rule"), chain.rule}};
}

cases::Checkpoint check_format(std::string_view markdown, Language language) {
  const std::vector<Section> sections = sections_of(markdown);
  std::vector<Text> gaps;
  auto next = sections.begin();
  for (const Text& heading : {say("report.basics"), say("report.location"), say("report.message"),
                              say("report.analysis"), say("report.fixes"), say("report.appendix")}) {
    const auto found = std::find_if(next, sections.end(), [&](const Section& section) {
      return section.heading.ends_with(heading.in(language)) && section.has_content;
    });
    if (found == sections.end()) {
      gaps.push_back(say("report.lacks_section", {{"section", heading}}));
    } else {
      next = found + 1;
    }
  }
  return outcome("format", gaps);
}

cases::Checkpoint check_evidence(const analyse::Finding& finding, const CallerNotes& notes) {
  std::vector<Text> broken;
  for (const NamedLink& named : links_of(finding.chain)) {
    if (!named.link.is_established()) {
      broken.push_back(named.name);
    }
  }
  std::vector<Text> gaps;
  if (!broken.empty()) {
    gaps.push_back(say("report.lacks_links", {{"links", list_of(broken)}}));
  }
  if (!notes.analysis.empty() && notes.evidence.empty()) {
    gaps.push_back(say("report.lacks_caller_evidence"));
  }
  if (!notes.unresolved.empty()) {
    gaps.push_back(say("report.bad_citations", {{"citations", join(notes.unresolved, ", ")}}));
  }
  return outcome("evidence-chain", gaps);
}

cases::Checkpoint check_fixes(const analyse::Finding& finding, const CallerNotes& notes) {
  std::vector<Text> gaps;
  const bool has_own = std::ranges::any_of(finding.fixes, [](const analyse::Fix& fix) {
    return !fix.edits.empty() || !fix.command.empty() || is_concrete(fix.text.en);
  });
  if (!has_own && notes.fixes.empty()) {
    gaps.push_back(say("report.lacks_fix"));
  }
  for (const std::string& fix : notes.fixes) {
    if (!is_concrete(fix)) {
      gaps.push_back(say("report.vague_fix", {{"fix", shorten(fix, 80)}}));
    }
  }
  return outcome("actionable-fix", gaps);
}

}  // namespace ptodiag::report
