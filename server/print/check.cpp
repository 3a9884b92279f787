#include "print/check.hpp"

#include "checkout/code_text.hpp"
#include "print/syntax.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace ptodiag::print {
namespace {

constexpr std::int64_t k_staging_alignment = 32;

/// One of the functions that print a tensor: (ctx, data, end, begin, [rows, columns,] [staging,] name).
struct TensorPrinter {
  std::string_view function;
  std::string_view memory;
  std::string_view address_space;
  std::optional<codegen::Core> core;  ///< The only one that can reach the memory.
  std::size_t arguments;

  bool is_staged() const { return core == codegen::Core::cube; }
};

constexpr std::array k_printers{
    TensorPrinter{"AiCorePrintGmTensor", "GM", "__gm__", std::nullopt, 5},
    TensorPrinter{"AiCorePrintUbTensor", "UB", "__ubuf__", codegen::Core::vector, 5},
    TensorPrinter{"AiCorePrintL1Tensor", "L1", "__cbuf__", codegen::Core::cube, 6},
    TensorPrinter{"AiCorePrintL0CTensor", "L0C", "__cc__", codegen::Core::cube, 8}};

/// A record is a type byte, the index, the value and an end byte. Every integer is stored in 8 bytes.
std::int64_t record_bytes(std::string_view type) {
  return 10 + (contains(type, "int") ? 8 : bytes_of_element(type));
}

std::vector<std::string> tiles_in(std::string_view code) {
  static const Pattern tile(R"(\b(?:gm|ub|l1|l0[abc])Tensor_\w+)");
  std::vector<std::string> names;
  for (const Match& match : tile.search_all(code)) {
    names.push_back(match.str(0));
  }
  return names;
}

class Checker {
public:
  Checker(std::string_view code, const PrintSite& site) : m_code(code), m_site(site) {}

  std::vector<PrintProblem> check() && {
    const std::string bare = checkout::blank_inert(m_code);
    const std::vector<CallSyntax> calls = find_print_calls(m_code);
    for (const CallSyntax& call : calls) {
      check_call(call);
    }
    if (m_site.core == codegen::Core::cube) {
      check_ub_access(bare);
    }
    if (m_site.kernel != nullptr && !calls.empty()) {
      check_scope(bare);
    }
    return std::move(m_problems);
  }

private:
  void refuse(std::string_view message, const TextArgs& args = {}) {
    m_problems.push_back(
        {.id = std::string(message.substr(message.find('.') + 1)), .text = say(message, args)});
  }

  void warn(std::string_view message, const TextArgs& args) {
    refuse(message, args);
    m_problems.back().is_fatal = false;
  }

  bool has_arguments(const CallSyntax& call, std::size_t fewest, std::size_t most) {
    const bool fits = call.arguments.size() >= fewest && call.arguments.size() <= most;
    if (!fits) {
      refuse("print.argument_count", {{"function", call.function},
                                      {"given", call.arguments.size()},
                                      {"wanted", call.arguments.size() < fewest ? fewest : most}});
    }
    return fits;
  }

  bool takes_names() const { return !m_site.setup || m_site.setup->takes_names; }

  void check_call(const CallSyntax& call) {
    static const Pattern logger("^(?:AiCoreLogF|AICORE_LOG[DIWE])$");
    const auto* printer = std::ranges::find(k_printers, call.function, &TensorPrinter::function);
    if (!call.is_closed) {
      refuse("print.unbalanced", {{"function", call.function}});
      return;
    }
    if (!contains(call.arguments.front(), "ctx")) {
      refuse("print.context", {{"function", call.function}});
    } else if (printer != k_printers.end()) {
      check_tensor(call, *printer);
    } else if (logger.found_in(call.function)) {
      check_format(call);
    } else if (call.function == "AiCorePrintShape") {
      has_arguments(call, 2, takes_names() ? 3 : 2);
    } else {
      refuse("print.unknown_function", {{"function", call.function}});
    }
  }

  void check_format(const CallSyntax& call) {
    static const Pattern conversion(R"(%[-+ #0-9.]*[hlz]*[a-zA-Z])");
    if (!has_arguments(call, 2, SIZE_MAX) || !call.arguments[1].starts_with('"')) {
      return;
    }
    const std::size_t wanted = conversion.search_all(replace_all(call.arguments[1], "%%", "")).size();
    if (wanted != call.arguments.size() - 2) {
      warn("print.format_arguments", {{"wanted", wanted}, {"given", call.arguments.size() - 2}});
    }
  }

  void check_tensor(const CallSyntax& call, const TensorPrinter& printer) {
    if (printer.core && m_site.core && printer.core != m_site.core) {
      refuse(printer.is_staged() ? "print.cube_memory_on_vector" : "print.ub_on_cube",
             {{"function", call.function}});
    }
    if (printer.memory == "L1" && m_site.platform == codegen::Platform::ascend_950) {
      refuse("print.l1_on_950");
    }
    if (!takes_names() && printer.is_staged()) {
      refuse("print.not_in_version", {{"function", call.function}});
    } else if (takes_names() ? has_arguments(call, printer.arguments, printer.arguments)
                             : has_arguments(call, 3, 4)) {
      const auto cast = PointerCast::leading(call.arguments[1]);
      const auto tile = tile_of(call.arguments[1]);
      check_data(printer, cast, tile);
      check_range(call, cast ? cast->type : "float", tile);
      if (printer.is_staged()) {
        check_staging(call.arguments[printer.arguments - 2]);
      }
    }
  }

  std::optional<codegen::TileVariable> tile_of(std::string_view pointer) const {
    const std::vector<std::string> names = tiles_in(pointer);
    return m_site.kernel == nullptr || names.empty() ? std::nullopt : m_site.kernel->variable(names.front());
  }

  void check_data(const TensorPrinter& printer, const std::optional<PointerCast>& cast,
                  const std::optional<codegen::TileVariable>& tile) {
    if (tile && tile->memory != printer.memory) {
      refuse("print.other_memory",
             {{"tile", tile->name}, {"memory", tile->memory}, {"function", printer.function}});
    }
    if (!cast) {
      return;
    }
    if (cast->address_space != printer.address_space) {
      refuse("print.address_space", {{"function", printer.function}, {"space", printer.address_space}});
    }
    if (bytes_of_element(cast->type) == 0) {
      refuse("print.unsupported_type", {{"type", cast->type}});
    } else if (contains(cast->type, "float8") && m_site.platform == codegen::Platform::a2_a3) {
      refuse("print.fp8_off_950", {{"type", cast->type}});
    } else if (tile && tile->element_type != cast->type) {
      warn("print.other_type", {{"tile", tile->name}, {"actual", tile->element_type}, {"type", cast->type}});
    }
  }

  void check_range(const CallSyntax& call, std::string_view type,
                   const std::optional<codegen::TileVariable>& tile) {
    const auto end = parse_literal(call.arguments[2]);
    const auto begin = call.arguments.size() > 3 ? parse_literal(call.arguments[3]) : 0;
    if (!end || !begin) {
      return;
    }
    if (*end <= *begin) {
      refuse("print.empty_range", {{"end", *end}, {"begin", *begin}});
      return;
    }
    codegen::TileVariable held = tile && tile->element_type == type ? *tile : codegen::TileVariable();
    if (call.function == "AiCorePrintL0CTensor") {
      // Only rows x columns elements are staged.
      held.shape = {parse_literal(call.arguments[4]).value_or(0),
                    parse_literal(call.arguments[5]).value_or(0)};
    }
    if (held.elements() > 0 && *end > held.elements()) {
      refuse("print.beyond_tile", {{"end", *end}, {"elements", held.elements()}});
    }
    const std::int64_t buffer = m_site.setup.value_or(PrintSetup()).buffer_bytes;
    if (*end - *begin > buffer / record_bytes(type)) {
      warn("print.overflows",
           {{"count", *end - *begin}, {"buffer", buffer}, {"fit", buffer / record_bytes(type)}});
    }
  }

  void check_staging(std::string_view staging) {
    static const Pattern null(R"((?:^|[)(\s])(?:nullptr|NULL)\b|^0$)");
    const auto offset = pointer_offset(staging, code_before() + std::string(m_code));
    if (null.found_in(staging)) {
      refuse("print.staging_null");
    } else if (!offset) {
      warn("print.staging_unknown", {{"staging", staging}});
    } else if (*offset % k_staging_alignment != 0) {
      refuse("print.staging_unaligned", {{"staging", staging}, {"bytes", *offset % k_staging_alignment}});
    }
  }

  std::string code_before() const {
    std::string code;
    for (int line = 1; m_site.kernel != nullptr && line <= m_site.after_line; ++line) {
      code.append(codegen::statement_of(m_site.kernel->line(line))).append("\n");
    }
    return code;
  }

  /// No compiler catches the read: by the time a value reaches AiCoreLogF, it has no address space.
  void check_ub_access(const std::string& bare) {
    static const Pattern copy(R"(\b(TStoreVec|copy_ubuf_to_gm\w*)\b)");
    static const Pattern read(
        R"((?:__ubuf__|\bubTensor_|\bUB_S\d)[^,;=]*\[|(?:^|[,(=+-])\s*\*[\s(]*(?:(?:\w+_cast<)?__ubuf__|ubTensor_|UB_S\d))");
    static const Pattern pointer(R"(__ubuf__\s+\w+\s*\*\s*(\w+)\s*=)");
    const std::string in_scope = contains(bare, "[") || contains(bare, "*") ? code_before() + bare : "";
    const auto is_read = [&](const Match& declared) {
      return Pattern(fmt::format(R"(\b{0}\s*\[|[,(=]\s*\*\s*{0}\b)", declared[1])).found_in(bare);
    };
    if (const auto instruction = copy.search(bare)) {
      refuse("print.ub_copy_on_cube", {{"function", (*instruction)[1]}});
    } else if (read.found_in(bare) || std::ranges::any_of(pointer.search_all(in_scope), is_read)) {
      refuse("print.ub_read_on_cube");
    }
  }

  void check_scope(const std::string& bare) {
    for (const std::string& name : tiles_in(bare)) {
      const auto tile = m_site.kernel->variable(name);
      if (!tile) {
        refuse("print.undeclared", {{"tile", name}});
      } else if (tile->line > m_site.after_line) {
        refuse("print.declared_later", {{"tile", name}, {"line", tile->line}});
      }
    }
  }

  std::string_view m_code;
  const PrintSite& m_site;
  std::vector<PrintProblem> m_problems;
};

}  // namespace

PrintSite PrintSite::in(const codegen::KernelFile& kernel, int after_line) {
  return {kernel.core(), kernel.platform(), PrintSetup::of_kernel(kernel), &kernel, after_line};
}

bool has_print_call(std::string_view line) {
  return !find_print_calls(line).empty();
}

std::vector<PrintProblem> check_print(std::string_view code, const PrintSite& site) {
  return Checker(code, site).check();
}

std::vector<PrintProblem> check_kernel_prints(const codegen::KernelFile& kernel) {
  constexpr int k_max_statement_lines = 8;
  static const Pattern suspect("AiCore|AICORE_LOG|ubuf|TStoreVec");
  std::vector<PrintProblem> problems;
  PrintSite site = PrintSite::in(kernel, 0);
  for (int line = kernel.body_start() + 1; line <= kernel.line_count(); ++line) {
    if (!suspect.found_in(codegen::statement_of(kernel.line(line)))) {
      continue;
    }
    const int first = line;
    std::string code(kernel.line(line));
    while (!contains(checkout::blank_inert(code), ";") && line - first < k_max_statement_lines) {
      code.append("\n").append(kernel.line(++line));
    }
    site.after_line = first - 1;
    for (PrintProblem& problem : check_print(code, site)) {
      problem.line = first;
      problems.push_back(std::move(problem));
    }
  }
  return problems;
}

Result<std::string> print_call_for(std::string_view variable, std::int64_t count, const PrintSite& site) {
  const auto tile = site.kernel != nullptr ? site.kernel->variable(variable) : std::nullopt;
  if (!tile) {
    return bad_input(say("print.undeclared", {{"tile", variable}}));
  }
  const auto* printer = std::ranges::find(k_printers, tile->memory, &TensorPrinter::memory);
  if (printer == k_printers.end()) {
    return bad_input(say("print.no_printer", {{"tile", variable}, {"memory", tile->memory}}));
  }
  std::vector<std::string> arguments{
      "param->ctx", fmt::format("({} {}*){}.GetAddr()", printer->address_space, tile->element_type, variable),
      std::to_string(tile->elements() > 0 ? std::min(count, tile->elements()) : count), "0"};
  if (printer->memory == "L0C" && !tile->shape.empty()) {
    arguments.push_back(std::to_string(tile->elements() / tile->shape.back()));
    arguments.push_back(std::to_string(tile->shape.back()));
  }
  if (printer->is_staged()) {
    arguments.push_back(fmt::format("(__gm__ {}*)(param->funcData->workspaceAddr)", tile->element_type));
  }
  if (!site.setup || site.setup->takes_names) {
    arguments.push_back(fmt::format("\"{}\"", variable));
  }
  // The scalar unit does not wait for the pipe that writes the tile.
  return fmt::format("pipe_barrier(PIPE_ALL); {}({});", printer->function, join(arguments, ", "));
}

}  // namespace ptodiag::print
