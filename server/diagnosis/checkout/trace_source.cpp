#include "checkout/docs.hpp"
#include "checkout/format.hpp"
#include "diagnosis/analysers.hpp"
#include "diagnosis/checkout/trigger.hpp"
#include "knowledge/codes.hpp"
#include "knowledge/explanations.hpp"
#include "knowledge/options.hpp"
#include "knowledge/passes.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::diagnosis {
namespace {

constexpr std::size_t k_min_quoted_bytes = 24;
constexpr std::size_t k_max_pass_files = 4;

/// A failure of the user's own Python, the device or the install has no site in PyPTO's source, unless it
/// names one.
bool has_site(const Finding& finding) {
  using knowledge::Component;
  const std::string& file = finding.raised_at.file;
  const bool is_in_script = file.ends_with(".py") && !contains(file, "pypto/");
  return finding.component != Component::aicore && !is_in_script &&
         (finding.component != Component::environment || finding.root.logger == "PYPTO");
}

/// Where no rule for the message says what must hold, its code does, or else what the pass is there to
/// ensure.
void complete_rule(Finding& finding) {
  Link& rule = finding.chain.rule;
  if (!rule.text.empty()) {
    return;
  }
  const auto known = [](const std::string& id) {
    return Citation{.kind = Citation::Kind::knowledge, .place = {id}};
  };
  const std::string& pass = finding.culprit_pass.empty() ? finding.pass : finding.culprit_pass;
  if (const Text of_code = finding.code.empty() ? Text() : knowledge::explain_code(finding.code).rule;
      !of_code.empty()) {
    rule = {of_code, {known(finding.code)}};
  } else if (knowledge::is_pass(pass) &&
             (finding.manner == Manner::error || finding.manner == Manner::crash)) {
    rule = {say("source.pass_ensures", {{"pass", pass}, {"ensures", knowledge::explain_pass(pass).ensures}}),
            {known(pass)}};
  }
}

/// The passage that the rule points to; else one that quotes the message, or is about the option, the call
/// that raised it, or the code.
void cite_docs(const Inquiry& inquiry, std::string_view format, Finding& finding) {
  std::vector<std::vector<std::string>> searches;
  if (inquiry.rule != nullptr && !inquiry.rule->docs.empty()) {
    searches.push_back(inquiry.rule->docs);
  }
  const std::vector<std::string_view> pieces = split(format, checkout::k_hole);
  const std::string_view longest =
      pieces.empty() ? "" : trim(std::ranges::max(pieces, {}, &std::string_view::size));
  if (longest.size() >= k_min_quoted_bytes) {
    searches.push_back({std::string(longest)});
  }
  if (const knowledge::Option* option = knowledge::find_option(finding.fact("option"))) {
    searches.push_back({"set_" + option->group, "| " + option->name});
  }
  static const Pattern api_call(R"(\bpypto\.[a-z_0-9]+\()");
  const std::string raising_line = has_site(finding) && finding.pass.empty() && !finding.traceback.empty()
                                       ? finding.traceback.back().code
                                       : "";
  if (const auto calls = api_call.search_all(raising_line); calls.size() == 1) {
    searches.push_back({"# " + replace_all(calls.front()[0], "(", "\n")});
  }
  if (!finding.code.empty() && !finding.code.ends_with("FFFF")) {
    searches.push_back({"# " + finding.code});
    for (const std::string& spelling : knowledge::other_spellings(finding.code)) {
      searches.push_back({"# " + spelling});
    }
  }
  if (searches.empty() || finding.chain.rule.text.empty()) {
    return;
  }
  const checkout::Docs docs(*inquiry.checkout);
  for (const std::vector<std::string>& words : searches) {
    if (const auto passage = docs.find(words)) {
      finding.chain.rule.evidence.push_back(
          {Citation::Kind::document, passage->place, passage->excerpt.text, passage->excerpt.first_line});
      return;
    }
  }
}

Text files_of(const Inquiry& inquiry, const knowledge::Pass* known, const std::string& pass) {
  std::vector<std::string> files =
      inquiry.checkout != nullptr ? inquiry.checkout->pass_files(pass) : std::vector<std::string>();
  if (files.empty() && known != nullptr) {
    files = known->files;
  }
  std::vector<Text> shown;
  for (std::size_t i = 0; i < std::min(files.size(), k_max_pass_files); ++i) {
    shown.emplace_back(i == 0 ? files[i] : Place{files[i]}.base_name());
  }
  return shown.empty() ? Text() : say("source.pass_files", {{"files", list_of(shown)}});
}

/// Never "disable the pass": later passes rely on nearly all of them, and fail less clearly without.
Fix compiler_bug_fix(const Inquiry& inquiry, const Finding& finding) {
  const std::string& pass = finding.culprit_pass;
  const Text workaround = knowledge::explain_pass(pass).workaround;
  const Text& broken = finding.chain.rule.text;
  return {.text = sentences({say("source.compiler_bug", {{"pass", pass}}),
                             files_of(inquiry, knowledge::find_pass(pass), pass),
                             broken.empty() ? Text() : say("source.restore", {{"rule", broken}}),
                             workaround.empty() ? say("source.no_workaround")
                                                : say("source.workaround", {{"workaround", workaround}})}),
          .command = "ptodiag explain " + pass};
}

}  // namespace

void trace_source(const Inquiry& inquiry, Finding& finding) {
  const std::string format = has_site(finding) ? trace_trigger(inquiry, finding) : std::string();
  complete_rule(finding);
  if (inquiry.checkout != nullptr) {
    cite_docs(inquiry, format, finding);
  } else if (has_site(finding)) {
    finding.missing.push_back({say("source.need_checkout"), say("source.get_checkout")});
  }
  if (!finding.culprit_pass.empty()) {
    // Where the user's own mistake set the bug off, correcting that comes first.
    const auto position =
        finding.fault == knowledge::Fault::user ? finding.fixes.end() : finding.fixes.begin();
    finding.fixes.insert(position, compiler_bug_fix(inquiry, finding));
  }
}

}  // namespace ptodiag::diagnosis
