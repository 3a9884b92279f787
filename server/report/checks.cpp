#include "report/checks.hpp"

#include "knowledge/options.hpp"
#include "knowledge/passes.hpp"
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

/// The words that are spelt as code is: kernel.py, pypto.add, L0_SIZE, OoOSchedule.
std::vector<Match> names_in(std::string_view text) {
  static const Pattern name(R"(\w*(?:[A-Za-z]\w\.[a-z]|\w\.(?:py|cpp|h)\b|[A-Za-z0-9]_\w|[a-z][A-Z])\w*)");
  return name.search_all(text);
}

/// What can be typed as it stands, whatever the case: a command, a variable's value, or a call of PyPTO.
bool has_instruction(std::string_view text) {
  static const Pattern instruction(
      R"(\b(?:pip3? install|ptodiag|ulimit) [\w-]|\b[A-Z][A-Z0-9]*_[A-Z0-9_]+=\S|\b(?:pypto\.|set_)[\w.]+\([^)])");
  return instruction.found_in(text);
}

/// All that the diagnosis and the caller's citations mention.
std::string mentions_of(const analyse::Finding& finding, const CallerNotes& notes) {
  std::string all = finding.summary.en;
  std::vector<analyse::Citation> cited = notes.evidence;
  for (const NamedLink& named : links_of(finding.chain)) {
    all += " " + named.link.text.en;
    cited.insert(cited.end(), named.link.evidence.begin(), named.link.evidence.end());
  }
  for (const analyse::Citation& citation : cited) {
    all += " " + citation.place.file + " " + citation.excerpt;
  }
  for (const analyse::Fix& fix : finding.fixes) {
    all += " " + fix.text.en;
  }
  return all;
}

/// A caller's names must be real ones: "do_better" is spelt as code too.
bool is_grounded(std::string_view fix, std::string_view mentions) {
  return has_instruction(fix) || std::ranges::any_of(names_in(fix), [&](const Match& name) {
           return contains(mentions, name[0]) || knowledge::is_pass(name.str(0)) ||
                  knowledge::option_of(name.str(0), nullptr).has_value();
         });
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
    return !fix.edits.empty() || !fix.command.empty() || has_instruction(fix.text.en) ||
           !names_in(fix.text.en).empty();
  });
  if (!has_own && notes.fixes.empty()) {
    gaps.push_back(say("report.lacks_fix"));
  }
  const std::string mentions = mentions_of(finding, notes);
  for (const std::string& fix : notes.fixes) {
    if (!is_grounded(fix, mentions)) {
      gaps.push_back(say("report.vague_fix", {{"fix", shorten(fix, 80)}}));
    }
  }
  return outcome("actionable-fix", gaps);
}

}  // namespace ptodiag::report
