#include "codegen/generated_ops.hpp"

#include "graph/text_form.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <iterator>
#include <set>

namespace ptodiag::codegen {
namespace {

constexpr std::string_view k_dump_label = "Gen OP IS:";
constexpr std::string_view k_code_label = "op codegen result:";
constexpr std::size_t k_max_dump_bytes = 700;

std::optional<std::string_view> after(std::string_view text, std::string_view label) {
  const std::size_t at = text.find(label);
  return at == std::string_view::npos ? std::nullopt : std::optional(trim(text.substr(at + label.size())));
}

/// Takes in what the records after its dump say of an op. `operand` is the tensor that they are about.
void read_detail(std::string_view message, GeneratedOp& op, int& operand) {
  static const Pattern operand_start(R"(^insert [IO]Operand magic: (\d+))");
  static const Pattern range(R"(^range is \[(\d+), (\d+))");
  if (const auto code = after(message, k_code_label)) {
    op.code = trim(code->substr(code->starts_with(',') ? 1 : 0));
  } else if (const auto start = operand_start.search(message)) {
    operand = start->integer(1);
  }
  for (graph::Tensor& described : op.operands) {
    if (described.magic != operand) {
      continue;
    }
    if (const auto bytes = range.search(message)) {
      described.mem_range = {bytes->integer64(1), bytes->integer64(2)};
    }
    described.need_alloc = described.need_alloc || message.starts_with("operand has an alloc attr");
  }
}

}  // namespace

std::optional<GeneratedOp> GeneratedOp::parse(const logs::Record& record) {
  static const Pattern parts(R"(Gen OP IS:\s*(?:/\* (.*?):(\d+)(?::\d+)? \*/\s*)?(?:/\*.*\*/\s*)*(.*))");
  const auto match = parts.search(record.message);
  auto line = match ? graph::parse_op_line((*match)[3]) : std::nullopt;
  if (!match || !line) {
    return std::nullopt;
  }
  line->op.place = {match->str(1), match->integer(2)};
  line->outputs.insert(line->outputs.end(), line->inputs.begin(), line->inputs.end());
  return GeneratedOp{.op = std::move(line->op),
                     .operands = std::move(line->outputs),
                     .dump = {record.found_at, shorten((*match)[3], k_max_dump_bytes)}};
}

graph::Graph Subprogram::graph() const {
  graph::Function leaf{.level = graph::Function::Level::leaf, .form = graph::Function::Form::text};
  std::set<int> known;
  for (const GeneratedOp& generated : ops) {
    leaf.ops.push_back(generated.op);
    std::ranges::copy_if(generated.operands, std::back_inserter(leaf.tensors),
                         [&](const graph::Tensor& tensor) { return known.insert(tensor.magic).second; });
  }
  return graph::Graph(std::move(leaf));
}

Subprogram& SubprogramReader::current(int thread) {
  const auto [entry, is_new] = m_current.emplace(thread, m_subprograms.size());
  if (is_new) {
    m_subprograms.push_back({.thread = thread, .function = m_function});
  }
  return m_subprograms[entry->second];
}

void SubprogramReader::read(const logs::Record& record) {
  static const Pattern top_function(R"(AI_CORE code for topFunc: ([^\s,]+))");
  static const Pattern start(R"(subprogram id \[(\d+)\])");
  const std::string_view message = trim(record.message);
  if (const auto top = top_function.search(message)) {
    m_function = top->str(1);
    return;
  }
  const auto id = start.search(message);
  if (id) {
    m_current.erase(record.thread);
  }
  Subprogram& subprogram = current(record.thread);
  if (id) {
    subprogram.id = id->integer(1);
    subprogram.start = {record.found_at, record.text};
  } else if (const auto hash = after(message, "function hash is:")) {
    subprogram.leaf_hash = *hash;
  } else if (!contains(message, k_dump_label)) {
    if (!subprogram.ops.empty()) {
      read_detail(message, subprogram.ops.back(), m_operand[record.thread]);
    }
  } else if (auto op = m_wanted(subprogram) ? GeneratedOp::parse(record) : std::nullopt) {
    subprogram.ops.push_back(std::move(*op));
  }
}

std::vector<Subprogram> SubprogramReader::finish() && {
  std::erase_if(m_subprograms, [](const Subprogram& subprogram) { return subprogram.ops.empty(); });
  return std::move(m_subprograms);
}

Result<std::vector<Subprogram>> read_subprograms(const logs::RunFiles& files, SubprogramReader::Filter wanted,
                                                 const Context& context) {
  SubprogramReader reader(std::move(wanted));
  TRY(logs::read_records(
      files,
      {"code for topFunc:", "subprogram id [", "function hash is:", k_dump_label,
       "Operand magic:", "range is [", "has an alloc attr", k_code_label},
      [&](const logs::Record& record) { reader.read(record); }, context));
  return std::move(reader).finish();
}

}  // namespace ptodiag::codegen
