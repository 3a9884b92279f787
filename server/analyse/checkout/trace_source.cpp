#include "analyse/analysers.hpp"
#include "analyse/checkout/trigger.hpp"
#include "checkout/docs.hpp"
#include "checkout/format.hpp"
#include "knowledge/codes.hpp"
#include "knowledge/options.hpp"
#include "support/strings.hpp"
#include "triage/refine.hpp"

#include <algorithm>

namespace ptodiag::analyse {
namespace {

constexpr std::size_t k_min_quoted_bytes = 24;

/// The passage that the rule points to; else one that quotes the message, or is about the option, the call
/// that raised it, or the code.
void cite_docs(const Inquiry& inquiry, std::string_view format, Claim& claim) {
  const Finding& finding = inquiry.so_far;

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
  const std::string raising_line =
      triage::is_raised_by_pypto(finding) && finding.pass.empty() && !finding.traceback.empty()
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
      claim.adds.rule.evidence.push_back(
          {Citation::Kind::document, passage->place, passage->excerpt.text, passage->excerpt.first_line});
      return;
    }
  }
}

}  // namespace

Claims trace_source(const Inquiry& inquiry) {
  Claim claim{.basis = Basis::source};
  const bool has_site = triage::is_raised_by_pypto(inquiry.so_far);
  const std::string format = has_site ? trace_trigger(inquiry, claim) : std::string();
  if (inquiry.checkout != nullptr) {
    cite_docs(inquiry, format, claim);
  } else if (has_site) {
    claim.would_settle.push_back({say("source.need_checkout"), say("source.get_checkout")});
  }
  return {claim};
}

}  // namespace ptodiag::analyse
