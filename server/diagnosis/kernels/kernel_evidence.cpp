#include "diagnosis/kernels/kernel_evidence.hpp"

#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::diagnosis {

Citation cite(const logs::LogLine& line) {
  return {.kind = Citation::Kind::log, .place = line.at, .excerpt = line.text};
}

Citation cite(const codegen::KernelFile& file, int line) {
  constexpr int k_around = 2;
  constexpr std::size_t k_max_line_bytes = 240;
  Citation citation{.kind = Citation::Kind::kernel,
                    .place = {file.path().string(), line},
                    .first_line = std::max(line - k_around, 1)};
  std::vector<std::string> lines;
  for (int number = citation.first_line; number - k_around <= line && number <= file.line_count(); ++number) {
    lines.push_back(shorten(file.line(number), k_max_line_bytes));
  }
  citation.excerpt = join(lines, "\n");
  return citation;
}

void extend(Link& link, const Text& sentence, const std::vector<Citation>& evidence) {
  link.text = sentences({link.text, sentence});
  for (const Citation& citation : evidence) {
    if (!citation.place.empty() && std::ranges::count(link.evidence, citation.place, &Citation::place) == 0) {
      link.evidence.push_back(citation);
    }
  }
}

void adopt_kernel(const codegen::Kernel& kernel, Finding& finding) {
  finding.function = kernel.name().function;
  finding.facts["subgraph"] = kernel.name().subprogram;
  if (kernel.file()) {
    finding.facts["kernel_file"] = kernel.file()->path().string();
  }
}

void adopt_op(const codegen::TracedOp& op, Finding& finding) {
  finding.facts["op"] = op.magic;
  finding.ops.insert(finding.ops.begin(), {op.magic, op.opcode, op.user_line});
  const TextArgs args{{"op", op.label()}, {"line", op.user_line.brief()}};
  Text origin = say("codegen.op", args);
  if (!op.user_line.empty()) {
    origin = op.is_inserted ? say("codegen.op_inserted", args) : say("codegen.op_from", args);
  }
  extend(finding.chain.state, origin,
         {cite(op.dump), {.kind = Citation::Kind::graph, .place = {op.leaf_dump.string()}}});
  finding.summary = sentences({finding.summary, origin});
}

void note_missing_op(const codegen::Kernel& kernel, std::string_view profile, Finding& finding) {
  if (!kernel.file() || kernel.graph().ops().empty()) {
    finding.missing.push_back({kernel.file() ? say("codegen.need_ops") : say("codegen.need_kernel"),
                               say("codegen.get_rerun", {{"profile", profile}})});
  }
}

void adopt_busiest_lines(const codegen::Kernel& kernel, Finding& finding) {
  constexpr std::size_t k_max_lines = 5;
  std::vector<std::pair<SuspectOp, int>> lines;
  for (const graph::Op& op : kernel.graph().ops()) {
    if (op.place.empty()) {
      continue;
    }
    auto known = std::ranges::find(lines, op.place, [](const auto& line) { return line.first.user_line; });
    if (known == lines.end()) {
      known = lines.insert(known, {{op.magic, op.opcode, op.place}, 0});
    }
    ++known->second;
  }
  if (lines.empty()) {
    return;
  }
  std::ranges::stable_sort(lines, std::greater(), [](const auto& line) { return line.second; });
  lines.resize(std::min(lines.size(), k_max_lines));
  Detail detail{.title = say("codegen.busiest_title"),
                .table = {{say("codegen.column_line"), say("codegen.column_ops")}}};
  for (const auto& [op, count] : lines) {
    detail.table.push_back({op.user_line.brief(), count});
    finding.ops.push_back(op);
  }
  finding.details.push_back(std::move(detail));
}

}  // namespace ptodiag::diagnosis
