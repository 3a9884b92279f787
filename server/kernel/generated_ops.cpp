#include "kernel/generated_ops.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::kernel {
namespace {

constexpr std::string_view k_dump_label = "Gen OP IS:";
constexpr std::string_view k_code_label = "op codegen result:";
constexpr std::size_t k_max_dump_bytes = 700;

std::optional<std::string_view> after(std::string_view text, std::string_view label) {
  const std::size_t at = text.find(label);
  return at == std::string_view::npos ? std::nullopt : std::optional(trim(text.substr(at + label.size())));
}

void append_operands(std::string_view text, bool are_outputs, std::vector<Operand>& operands) {
  static const Pattern tensor(R"(%(\d+)@\d+[^%#]*#\(-?\d+\)(?:MEM_(\w+))?)");
  for (const Match& match : tensor.search_all(text)) {
    operands.push_back({.tensor = match.integer(1), .is_output = are_outputs, .memory = match.str(2)});
  }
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
  for (Operand& described : op.operands) {
    if (described.tensor != operand) {
      continue;
    }
    if (const auto bytes = range.search(message)) {
      described.start = bytes->integer64(1);
      described.end = bytes->integer64(2);
    }
    described.needs_alloc = described.needs_alloc || message.starts_with("operand has an alloc attr");
  }
}

/// Whether `to` reads a tensor that `from` writes.
bool feeds(const GeneratedOp& from, const GeneratedOp& to) {
  return std::ranges::any_of(from.operands, [&](const Operand& output) {
    return output.is_output && std::ranges::any_of(to.operands, [&](const Operand& input) {
             return !input.is_output && input.tensor == output.tensor;
           });
  });
}

}  // namespace

std::optional<GeneratedOp> GeneratedOp::parse(const logs::Record& record) {
  static const Pattern parts(
      R"((?s)^(?:/\* (.*?):(\d+)(?::\d+)? \*/\s*)?((.*?)!(\d+) (?:TILE_)?([\w.]+)(.*)))");
  static const Pattern cube(R"(#IS_CUBE\{([01])\})");
  const auto dump = after(record.message, k_dump_label);
  const auto match = dump ? parts.search(*dump) : std::nullopt;
  if (!match) {
    return std::nullopt;
  }
  GeneratedOp op{.magic = match->integer(5),
                 .opcode = match->str(6),
                 .user_line = {match->str(1), match->integer(2)},
                 .dump = {record.found_at, shorten((*match)[3], k_max_dump_bytes)}};
  if (const auto flag = cube.search(*dump)) {
    op.is_cube = (*flag)[1] == "1";
  }
  append_operands((*match)[4], true, op.operands);
  append_operands((*match)[7], false, op.operands);
  return op;
}

Place Subprogram::user_line(const GeneratedOp& op) const {
  if (!op.user_line.empty()) {
    return op.user_line;
  }
  // An inserted op serves the op that it feeds, and that one comes later.
  const auto neighbour = std::find_if(ops.rbegin(), ops.rend(), [&](const GeneratedOp& other) {
    return !other.user_line.empty() && (feeds(op, other) || feeds(other, op));
  });
  return neighbour == ops.rend() ? Place() : neighbour->user_line;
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
  TRY(read_records(
      files,
      {"code for topFunc:", "subprogram id [", "function hash is:", k_dump_label,
       "Operand magic:", "range is [", "has an alloc attr", k_code_label},
      [&](const logs::Record& record) { reader.read(record); }, context));
  return std::move(reader).finish();
}

}  // namespace ptodiag::kernel
