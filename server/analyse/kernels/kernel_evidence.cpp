#include "analyse/kernels/kernel_evidence.hpp"

#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::analyse {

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

void name_kernel(const codegen::Kernel& kernel, Claim& claim) {
  claim.function = kernel.name().function;
  claim.facts["subgraph"] = kernel.name().subprogram;
  if (kernel.file()) {
    claim.facts["kernel_file"] = kernel.file()->path().string();
  }
}

void name_op(const codegen::TracedOp& op, Claim& claim) {
  claim.facts["op"] = op.magic;
  claim.ops.insert(claim.ops.begin(), {op.magic, op.opcode, op.user_line});
  const TextArgs args{{"op", op.label()}, {"line", op.user_line.brief()}};
  Text origin = say("codegen.op", args);
  if (!op.user_line.empty()) {
    origin = op.is_inserted ? say("codegen.op_inserted", args) : say("codegen.op_from", args);
  }
  extend(claim.adds.state, origin,
         {cite(op.dump), {.kind = Citation::Kind::graph, .place = {op.leaf_dump.string()}}});
  claim.add_to_summary(origin);
}

void note_missing_op(const codegen::Kernel& kernel, std::string_view profile, Claim& claim) {
  if (!kernel.file() || kernel.graph().ops().empty()) {
    claim.would_settle.push_back({kernel.file() ? say("codegen.need_ops") : say("codegen.need_kernel"),
                                  say("codegen.get_rerun", {{"profile", profile}}), Followup::profile});
  }
}

void name_busiest_lines(const codegen::Kernel& kernel, Claim& claim) {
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
    claim.ops.push_back(op);
  }
  claim.details.push_back(std::move(detail));
}

}  // namespace ptodiag::analyse
