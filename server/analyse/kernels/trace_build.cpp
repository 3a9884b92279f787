#include "analyse/kernels/kernel_evidence.hpp"
#include "codegen/compile_command.hpp"
#include "print/check.hpp"
#include "support/strings.hpp"

#include <sys/wait.h>

#include <algorithm>

namespace ptodiag::analyse {
namespace {

using codegen::Diagnostic;
using codegen::Kernel;
using knowledge::Category;

/// The error that the rule matched, which need not be the compiler's first.
Diagnostic telling_error(const codegen::CompilerOutput& output, const Finding& finding) {
  const std::string& matched = finding.cause ? finding.cause->text : finding.root.text;
  const auto found = std::ranges::find_if(output.errors, [&](const Diagnostic& error) {
    return contains(matched, shorten(error.message, 200)) || contains(matched, trim(error.line.text));
  });
  if (found != output.errors.end()) {
    return *found;
  }
  return output.errors.empty() ? Diagnostic() : output.errors.front();
}

/// The kernel's file or symbol. An error inside a header may name neither, and then make's line does.
std::string kernel_of(const Diagnostic& error, const codegen::CompilerOutput& output) {
  if (!error.kernel.empty()) {
    return error.kernel.file;
  }
  const auto symbol = codegen::KernelName::of_symbol(error.symbol);
  const auto object = std::ranges::find_if(output.failed_objects, [&](const std::string& file) {
    const auto name = codegen::KernelName::of_file(file);
    return name && (!symbol || symbol->matches(*name));
  });
  return object == output.failed_objects.end() ? error.symbol
                                               : fs::path(*object).replace_extension(".cpp").string();
}

/// PyPTO prints a wait status, which is easily taken for an exit status.
void describe_ending(const codegen::CompilerOutput& output, Claim& claim) {
  if (const std::string& text = output.make_error.text; !text.empty()) {
    const std::string ending = shorten(trim(text.substr(text.rfind(']') + 1)), 60);
    extend(claim.adds.symptom, say("codegen.make_said", {{"ending", ending}}), {cite(output.make_error)});
  }
  if (const auto status = output.wait_status) {
    const TextArgs args{{"ret", *status}, {"status", WEXITSTATUS(*status)}, {"signal", WTERMSIG(*status)}};
    extend(claim.adds.symptom,
           WIFEXITED(*status) ? say("codegen.exited", args) : say("codegen.signalled", args));
  }
}

void describe_error(const Diagnostic& error, Claim& claim) {
  if (error.line.empty()) {
    return;
  }
  claim.facts["diagnostic"] = shorten(error.message, 300);
  const TextArgs args{{"message", shorten(error.message, 300)},
                      {"at", error.at.brief()},
                      {"code", shorten(error.source, 160)}};
  const bool is_in_header = error.at != error.kernel && !error.source.empty();
  const Text text = is_in_header ? say("codegen.error_in_header", args) : say("codegen.error", args);
  extend(claim.adds.trigger, text, {cite(error.line)});
}

/// Returns whether the line is PyPTO's own, as far as that can be told.
bool describe_line(const Kernel& kernel, const Diagnostic& error, const Finding& finding, Claim& claim) {
  const auto& file = kernel.file();
  const std::string_view text = file ? file->line(error.kernel.line) : error.statement;
  const std::string_view statement = codegen::statement_of(text);
  const bool is_stale = !error.statement.empty() && !contains(text, codegen::statement_of(error.statement));
  if (is_stale) {
    claim.would_settle.push_back({say("codegen.kernel_changed"),
                                  say("codegen.get_rerun", {{"profile", "codegen"}}), Followup::profile});
    return true;
  }
  if (!statement.empty()) {
    extend(claim.adds.state,
           say("codegen.line", {{"line", error.kernel.line}, {"code", shorten(statement, 200)}}),
           {file ? cite(*file, error.kernel.line) : cite(error.line)});
  }
  if (const auto op = kernel.op_at(error.kernel.line, error.statement)) {
    name_op(*op, claim);
    claim.bearing = finding.category == Category::other ? std::nullopt : std::optional(Bearing::direct);
    return true;
  }
  const bool is_added = print::has_print_call(statement) || contains(text, "added by ptodiag") ||
                        (file && file->has_op_comments() && statement.ends_with(");") &&
                         file->call_line(error.kernel.line) == error.kernel.line);
  if (is_added) {
    extend(claim.adds.state, say("codegen.line_added"));
    claim.suspect.fault = knowledge::Fault::user;
  } else {
    note_missing_op(kernel, "codegen", claim);
  }
  return !is_added;
}

/// For a line that was added to print something, the print checks know the remedy.
void advise_on_added_line(const Kernel& kernel, const Diagnostic& error, Claim& claim) {
  const auto& file = kernel.file();
  const print::PrintSite site = file ? print::PrintSite::in(*file, error.kernel.line - 1)
                                     : print::PrintSite{.core = kernel.name().core};
  for (const auto& problem :
       print::check_print(file ? file->line(error.kernel.line) : error.statement, site)) {
    if (problem.is_fatal) {
      claim.fixes.push_back({.text = sentences({error.kernel.brief() + ":", problem.text})});
    }
  }
}

void explain_other_core(const Kernel& kernel, const Finding& finding, Claim& claim) {
  const auto core = kernel.name().core;
  if (!core) {
    return;
  }
  const bool is_cube = core == codegen::Core::cube;
  const auto& ops = kernel.graph().ops();
  const auto is_foreign = [&](const graph::Op& op) {
    const std::string* flag = op.attribute("IS_CUBE");
    return flag != nullptr && (*flag == "1") != is_cube;
  };
  const TextArgs args{{"subgraph", kernel.name().subprogram},
                      {"core", is_cube ? say("codegen.cube") : say("codegen.vector")},
                      {"other", is_cube ? say("codegen.vector") : say("codegen.cube")},
                      {"count", std::ranges::count_if(ops, is_foreign)}};
  extend(claim.adds.state, say("codegen.compiled_for", args));
  if (finding.fault != knowledge::Fault::user && claim.suspect.fault != knowledge::Fault::user &&
      std::ranges::any_of(ops, is_foreign)) {
    extend(claim.adds.state, say("codegen.foreign_ops", args));
    claim.suspect.fault = knowledge::Fault::compiler;
    claim.fixes.push_back({.text = say("codegen.report_mixed", args)});
  }
}

void explain_size(const Kernel& kernel, Claim& claim) {
  if (const auto& file = kernel.file()) {
    extend(claim.adds.state, say("codegen.size", {{"lines", file->line_count()}}),
           {{.kind = Citation::Kind::kernel, .place = {file->path().string()}}});
    if (file->line_count() > codegen::k_long_kernel_lines) {
      extend(claim.adds.state, say("codegen.long", {{"lines", codegen::k_long_kernel_lines}}));
    }
  }
  name_busiest_lines(kernel, claim);
  note_missing_op(kernel, "codegen", claim);
}

/// A kernel that was kept from an earlier run defines the name of that run.
void explain_undefined_symbol(const Kernel& kernel, const std::string& symbol, Claim& claim) {
  const auto& file = kernel.file();
  if (file && !file->symbol().empty() && file->symbol() != symbol) {
    extend(claim.adds.state, say("codegen.defines_other", {{"symbol", file->symbol()}}),
           {cite(*file, file->body_start())});
    claim.fixes.push_back(
        {.text = say("codegen.delete_stale", {{"path", file->path().parent_path().string()}})});
    claim.bearing = Bearing::direct;
  }
}

void explain_kernel(const Kernel& kernel, const Diagnostic& error, const Finding& finding, Claim& claim) {
  if (error.kernel.line > 0 && !describe_line(kernel, error, finding, claim)) {
    advise_on_added_line(kernel, error, claim);
  }
  if (finding.category == Category::target_mismatch) {
    explain_other_core(kernel, finding, claim);
  } else if (finding.method.check == "size") {
    explain_size(kernel, claim);
  } else if (finding.method.check == "stale-kernel") {
    explain_undefined_symbol(kernel, error.symbol, claim);
  } else if (finding.method.check == "dynamic-symbol") {
    TextArgs args = finding.facts;
    args.insert(claim.facts.begin(), claim.facts.end());
    args["function"] = kernel.name().function;
    claim.fixes.push_back({.text = say("codegen.report_symbol", args)});
  }
}

void list_failed_kernels(const codegen::CompilerOutput& output, Claim& claim) {
  constexpr std::size_t k_max_rows = 8;
  if (output.failed_objects.size() < 2) {
    return;
  }
  Detail detail{.title = say("codegen.failed_title", {{"count", output.failed_objects.size()}}),
                .table = {{say("codegen.column_kernel")}}};
  for (std::size_t i = 0; i < std::min(output.failed_objects.size(), k_max_rows); ++i) {
    detail.table.push_back({Place{output.failed_objects[i]}.base_name()});
  }
  claim.details.push_back(std::move(detail));
}

/// The compiler writes to the console alone, so a log or a cut text can lack its errors.
void ask_for_compiler_output(const codegen::CompilerOutput& output, Claim& claim) {
  claim.would_settle.push_back({say("codegen.need_diagnostics"), say("codegen.get_diagnostics")});
  if (!output.command.empty()) {
    claim.fixes.push_back({.text = say("codegen.run_command", {{"command", output.command.text}}),
                           .command = output.command.text});
  }
}

}  // namespace

void trace_build(const Inquiry& inquiry, Claim& claim) {
  const Finding& finding = inquiry.so_far;
  const codegen::CompilerOutput& output = inquiry.run.compiler_output(inquiry.context);
  if (!output.command.empty()) {
    claim.facts["command"] = shorten(output.command.text, 400);
  }
  const Diagnostic error = telling_error(output, finding);
  describe_ending(output, claim);
  describe_error(error, claim);
  list_failed_kernels(output, claim);
  if (error.line.empty() && finding.category == Category::other && finding.method.check.empty()) {
    ask_for_compiler_output(output, claim);
  }
  if (!finding.fact("needed").empty() && !finding.fact("limit").empty()) {
    claim.says.summary = say("codegen.stack_frame", finding.facts);
  }

  const std::string name = kernel_of(error, output);
  const auto kernel = Kernel::open(name, inquiry.run.kernel_files(), inquiry.run.dumps(), inquiry.context);
  if (name.empty() || !kernel || finding.fault == knowledge::Fault::environment) {
    return;
  }
  name_kernel(*kernel, claim);
  if (!error.symbol.empty()) {
    claim.facts["symbol"] = error.symbol;
  }
  const TextArgs args{{"kernel", Place{name, error.kernel.line}.brief()},
                      {"subgraph", kernel->name().subprogram}};
  claim.add_to_summary(say("codegen.in_kernel", args));
  extend(claim.adds.state, say("codegen.in_kernel", args),
         {cite(finding.cause.value_or(finding.root)),
          cite(kernel->log().value_or(codegen::Subprogram()).start)});
  explain_kernel(*kernel, error, finding, claim);
}

}  // namespace ptodiag::analyse
