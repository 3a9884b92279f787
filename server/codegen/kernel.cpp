#include "codegen/kernel.hpp"

#include "codegen/locate.hpp"
#include "graph/reader.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <iterator>
#include <set>

namespace ptodiag::codegen {
namespace {

std::string without_spaces(std::string_view text) {
  std::string packed(text);
  std::erase_if(packed, [](char c) { return c == ' ' || c == '\t'; });
  return packed;
}

bool has_statement(const GeneratedOp& generated, std::string_view statement) {
  return std::ranges::count(split_lines(generated.code), statement, statement_of) > 0;
}

/// The leaf's hash is exact. A subprogram id repeats in every top function.
bool is_log_of(const Subprogram& log, const KernelName& name, std::string_view leaf_hash) {
  if (!leaf_hash.empty() && !log.leaf_hash.empty()) {
    return log.leaf_hash == leaf_hash;
  }
  return log.id == name.subprogram && (log.function.empty() || log.function == name.function);
}

/// A subgraph is generated again for full tiles, or for another caller: takes the log that fits the file
/// best.
std::optional<Subprogram> choose_log(const std::vector<Subprogram>& logs, const KernelName& name,
                                     const std::optional<KernelFile>& file) {
  std::set<std::string_view> statements;
  if (file) {
    std::ranges::transform(file->lines(), std::inserter(statements, statements.end()), statement_of);
  }
  const Subprogram* best = nullptr;
  std::pair<std::ptrdiff_t, bool> best_fit{-1, false};
  for (const Subprogram& log : logs) {
    if (!is_log_of(log, name, file ? file->leaf_hash() : "")) {
      continue;
    }
    const auto is_in_file = [&](const GeneratedOp& op) {
      return statements.contains(statement_of(first_line(op.code)));
    };
    const std::pair fit{std::ranges::count_if(log.ops, is_in_file), log.function == name.function};
    if (fit > best_fit) {
      best = &log;
      best_fit = fit;
    }
  }
  return best != nullptr ? std::optional(*best) : std::nullopt;
}

const graph::Dump* find_leaf_dump(const graph::Dumps& dumps, const KernelName& name,
                                  std::string_view leaf_hash) {
  const graph::FunctionDumps* function = dumps.function(name.function);
  const graph::Dump* leaf =
      function != nullptr ? find_dump(function->last(), graph::Dump::Part::leaf, name.subprogram) : nullptr;
  const bool is_stale =
      leaf != nullptr && !leaf_hash.empty() && !leaf->hash.empty() && leaf->hash != leaf_hash;
  return is_stale ? nullptr : leaf;
}

std::vector<int> lines_with(const KernelFile& file, const std::string& packed_call) {
  std::vector<int> numbers;
  for (int number = file.body_start() + 1; number <= file.line_count(); ++number) {
    if (!statement_of(file.line(number)).empty() &&
        contains(without_spaces(file.line(number)), packed_call)) {
      numbers.push_back(number);
    }
  }
  return numbers;
}

}  // namespace

std::string TracedOp::label() const {
  return (opcode.empty() ? "!" : opcode + " !") + std::to_string(magic);
}

Result<Kernel> Kernel::open(std::string_view name, const logs::RunFiles& files, const graph::Dumps& dumps,
                            const Context& context) {
  std::vector<fs::path> paths = kernels_named(list_kernels(files), name);
  if (name.ends_with(".cpp") && is_file(name) && (paths.empty() || fs::path(name).is_absolute())) {
    paths = {name};
  }
  std::optional<KernelName> kernel_name = KernelName::of(paths.empty() ? name : paths.back().native());
  if (!kernel_name) {
    return bad_input(say("kernel.not_a_kernel", {{"name", name}}));
  }
  std::optional<KernelFile> file;
  if (!paths.empty()) {
    TRY_ASSIGN(file, KernelFile::read(paths.back()));
  }
  const auto wanted = [&](const Subprogram& log) {
    return is_log_of(log, *kernel_name, file ? file->leaf_hash() : "");
  };
  TRY_ASSIGN(const std::vector<Subprogram> logs, read_subprograms(files, wanted, context));
  std::optional<Subprogram> log = choose_log(logs, *kernel_name, file);
  return Kernel(std::move(*kernel_name), std::move(file), std::move(log), dumps);
}

Kernel::Kernel(KernelName name, std::optional<KernelFile> file, std::optional<Subprogram> log,
               const graph::Dumps& dumps)
    : m_name(std::move(name)), m_file(std::move(file)), m_log(std::move(log)) {
  const std::string leaf_hash = m_file ? m_file->leaf_hash() : (m_log ? m_log->leaf_hash : "");
  if (const graph::Dump* leaf = find_leaf_dump(dumps, m_name, leaf_hash)) {
    for (const fs::path& form : {leaf->json, leaf->text}) {
      if (auto graph = graph::read_graph(form)) {
        m_graph = std::move(*graph);
        m_leaf_dump = form;
        return;
      }
    }
  }
  if (m_log) {
    m_graph = m_log->graph();
  }
}

std::optional<int> Kernel::magic_in_log(std::string_view statement, int line) const {
  if (!m_log || statement.empty()) {
    return std::nullopt;
  }
  std::vector<int> magics;
  for (const GeneratedOp& generated : m_log->ops) {
    if (has_statement(generated, statement)) {
      magics.push_back(generated.op.magic);
    }
  }
  // Ops are written in the order of the log, so equal statements pair up one to one.
  std::size_t earlier = 0;
  std::size_t total = m_file ? 0 : 1;
  for (int number = 1; m_file && number <= m_file->line_count(); ++number) {
    if (statement_of(m_file->line(number)) == statement) {
      earlier += number < line ? 1U : 0U;
      ++total;
    }
  }
  return magics.size() == total && earlier < total ? std::optional(magics[earlier]) : std::nullopt;
}

std::optional<TracedOp> Kernel::op_at(int line, std::string_view echo) const {
  const int call = m_file ? m_file->call_line(line) : line;
  const std::string_view text = m_file ? m_file->line(call) : echo;
  const auto magic = op_comment(text) ? op_comment(text) : magic_in_log(statement_of(text), call);
  if (!magic) {
    return std::nullopt;
  }
  TracedOp traced = op(*magic);
  traced.kernel_line = {m_file ? m_file->path().string() : "", call};
  traced.statement = statement_of(text);
  return traced;
}

TracedOp Kernel::op(int magic) const {
  TracedOp traced{.magic = magic};
  if (const graph::Op* node = m_graph.op(magic)) {
    traced.opcode = node->opcode;
    traced.user_line = m_graph.user_line(*node);
    traced.is_inserted = traced.user_line != node->place;
    traced.leaf_dump = m_leaf_dump;
  }
  if (m_log) {
    const auto generated =
        std::ranges::find(m_log->ops, magic, [](const GeneratedOp& logged) { return logged.op.magic; });
    if (generated != m_log->ops.end()) {
      traced.dump = generated->dump;
      traced.statement = statement_of(first_line(generated->code));
    }
  }
  return traced;
}

Result<std::vector<TracedOp>> trace_call(std::string_view call, const std::vector<fs::path>& kernels,
                                         const logs::RunFiles& files, const graph::Dumps& dumps,
                                         const Context& context) {
  const std::string packed = without_spaces(call);
  const auto is_wanted = [](const Subprogram&) { return true; };
  TRY_ASSIGN(const std::vector<Subprogram> logs, read_subprograms(files, is_wanted, context));
  std::vector<TracedOp> traced;
  for (const fs::path& path : kernels) {
    TRY(context.check());
    TRY_ASSIGN(const KernelFile file, KernelFile::read(path));
    const std::vector<int> numbers = lines_with(file, packed);
    const KernelName name = file.name().value_or(KernelName());
    if (numbers.empty()) {
      continue;
    }
    const Kernel kernel(name, file, choose_log(logs, name, file), dumps);
    for (const int number : numbers) {
      traced.push_back(
          kernel.op_at(number).value_or(TracedOp{.kernel_line = {path.string(), number},
                                                 .statement = std::string(statement_of(file.line(number)))}));
    }
  }
  for (std::size_t i = 0; kernels.empty() && i < logs.size(); ++i) {
    std::optional<Kernel> kernel;
    for (const GeneratedOp& generated : logs[i].ops) {
      if (contains(without_spaces(generated.code), packed)) {
        if (!kernel) {
          kernel.emplace(KernelName{logs[i].function, "", logs[i].id}, std::nullopt, logs[i], dumps);
        }
        traced.push_back(kernel->op(generated.op.magic));
      }
    }
  }
  return traced;
}

}  // namespace ptodiag::codegen
