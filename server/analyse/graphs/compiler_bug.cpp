#include "analyse/graphs/compiler_bug.hpp"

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

}  // namespace

// Never "disable the pass": later passes rely on nearly all of them, and fail less clearly without.
Fix compiler_bug_fix(const std::string& pass, const Text& broken, const checkout::Checkout* checkout) {
  const Text workaround = knowledge::explain_pass(pass).workaround;

  return {.text = sentences({say("source.compiler_bug", {{"pass", pass}}),
                             files_of(checkout, knowledge::find_pass(pass), pass),
                             broken.empty() ? Text() : say("source.restore", {{"rule", broken}}),
                             workaround.empty() ? say("source.no_workaround")
                                                : say("source.workaround", {{"workaround", workaround}})}),
          .command = "ptodiag explain " + pass};
}

}  // namespace ptodiag::analyse
