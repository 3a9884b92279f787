#include "analyse/kernels/kernel_evidence.hpp"
#include "codegen/locate.hpp"
#include "print/check.hpp"
#include "print/records.hpp"
#include "support/pattern.hpp"

#include <algorithm>

namespace ptodiag::analyse {
namespace {

/// Says which call lost the most, or what was wrong with the staging address.
void describe_loss(const print::PrintOutput& output, const Finding& finding, Claim& claim) {
  static const Pattern address(R"(staging address: (0x[0-9a-fA-F]+))");
  const print::PrintedText& warning = output.warnings.front();
  const Citation citation = cite(finding.cause.value_or(finding.root));
  extend(claim.adds.trigger, say("aicore.print_warned", {{"core", warning.core}}), {citation});
  if (finding.category == knowledge::Category::capacity) {
    const auto cut = std::ranges::max_element(output.tensors, {}, &print::PrintedTensor::lost);
    if (cut != output.tensors.end() && cut->lost() > 0) {
      const TextArgs args{{"name", cut->name},
                          {"count", cut->end - cut->begin},
                          {"core", cut->core},
                          {"last", cut->elements.empty() ? cut->begin : cut->elements.back().index + 1}};
      extend(claim.adds.state, say("aicore.print_cut", args), {{.place = cut->at}, citation});
    }
  } else if (const auto staging = address.search(warning.line.text)) {
    claim.facts["address"] = (*staging)[1];
    extend(claim.adds.state, say("aicore.print_unaligned", claim.facts), {citation});
  }
  if (finding.chain.state.text.empty() && claim.adds.state.text.empty()) {
    extend(claim.adds.state, warning.line.text, {citation});
  }
}

}  // namespace

void trace_print(const Inquiry& inquiry, Claim& claim) {
  const Finding& finding = inquiry.so_far;
  if (const print::PrintOutput& output = inquiry.run.print_output(inquiry.context);
      !output.warnings.empty()) {
    describe_loss(output, finding, claim);
  }
  const std::string_view kind = finding.category == knowledge::Category::capacity ? "overflows" : "staging_";
  for (const fs::path& path : codegen::list_kernels(inquiry.run.kernel_files())) {
    const auto file = codegen::KernelFile::read(path);
    for (const auto& problem :
         file ? print::check_kernel_prints(*file) : std::vector<print::PrintProblem>()) {
      if (problem.id.starts_with(kind) && claim.fixes.size() < 3) {
        extend(claim.adds.state, {}, {cite(*file, problem.line)});
        claim.fixes.push_back(
            {.text = sentences({Place{path.string(), problem.line}.brief() + ":", problem.text})});
      }
    }
  }
}

}  // namespace ptodiag::analyse
