#include "analyse/graphs/compiler_bug.hpp"

#include "analyse/checkout/suspect_code.hpp"
#include "knowledge/explanations.hpp"
#include "knowledge/passes.hpp"

#include <algorithm>

namespace ptodiag::analyse {
namespace {

constexpr std::size_t k_max_pass_files = 4;

Text files_of(const checkout::Checkout* checkout, const knowledge::Pass* known, const std::string& pass) {
  std::vector<std::string> files =
      checkout != nullptr ? checkout->pass_files(pass) : std::vector<std::string>();
  if (files.empty() && known != nullptr) {
    files = known->files;
  }
  std::vector<Text> shown;
  for (std::size_t i = 0; i < std::min(files.size(), k_max_pass_files); ++i) {
    shown.emplace_back(i == 0 ? files[i] : Place{files[i]}.base_name());
  }
  return shown.empty() ? Text() : say("source.pass_files", {{"files", list_of(shown)}});
}

// Never "disable the pass": later passes rely on nearly all of them, and fail less clearly without.
Text workaround_for(const std::string& pass, const Run& run) {
  const knowledge::PassExplanation known = knowledge::explain_pass(pass);
  if (!run.trace().calls.empty() && (known.workaround.empty() || !known.avoided_by.empty())) {
    return say("source.fix_tries_workarounds");
  }
  return known.workaround.empty() ? say("source.no_workaround")
                                  : say("source.workaround", {{"workaround", known.workaround}});
}

Fix compiler_bug_fix(const std::string& pass, const Text& broken, const Inquiry& inquiry) {
  return {.text = sentences({say("source.compiler_bug", {{"pass", pass}}),
                             files_of(inquiry.checkout, knowledge::find_pass(pass), pass),
                             broken.empty() ? Text() : say("source.restore", {{"rule", broken}}),
                             workaround_for(pass, inquiry.run)}),
          .command = "ptodiag explain " + pass};
}

}  // namespace

void add_remedy(const Damage* damage, const Inquiry& inquiry, Claim& claim) {
  const Link& broken = claim.says.rule.text.empty() ? inquiry.so_far.chain.rule : claim.says.rule;
  claim.fixes.push_back(compiler_bug_fix(claim.suspect.pass, broken.text, inquiry));
  if (inquiry.checkout == nullptr || damage == nullptr || damage->good.graph == nullptr) {
    return;
  }
  std::vector<graph::Change> changes;
  if (damage->change) {
    changes.push_back(*damage->change);
  }
  for (const graph::Node node : damage->nodes) {
    std::ranges::move(diff_node(*damage->good.graph, *damage->bad.graph, node), std::back_inserter(changes));
  }
  point_to_code(changes, *inquiry.checkout, inquiry.context, claim);
}

}  // namespace ptodiag::analyse
