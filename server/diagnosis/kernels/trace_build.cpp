#include "codegen/compile_command.hpp"
#include "diagnosis/kernels/kernel_evidence.hpp"
#include "print/check.hpp"
#include "support/strings.hpp"

#include <sys/wait.h>

#include <algorithm>

namespace ptodiag::diagnosis {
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

/// PyPTO v9.1.0 goes on after a failed build, and dies of a lookup of the kernel that it lacks.
void see_through_later_error(const codegen::CompilerOutput& output, Finding& finding) {
  if (finding.code == "F00003" && finding.cause && !output.failed_objects.empty()) {
    extend(finding.chain.symptom, say("codegen.masked", {{"code", finding.code}}));
    finding.code = "F63001";
    finding.cascade.insert(finding.cascade.begin(), std::exchange(finding.root, *finding.cause));
    finding.message = finding.root.message;
    finding.raised_at = {};
    finding.chain.trigger = {};
    finding.cause.reset();
  }
}

/// PyPTO prints a wait status, which is easily taken for an exit status.
void describe_ending(const codegen::CompilerOutput& output, Finding& finding) {
  if (const std::string& text = output.make_error.text; !text.empty()) {
    const std::string ending = shorten(trim(text.substr(text.rfind(']') + 1)), 60);
    extend(finding.chain.symptom, say("codegen.make_said", {{"ending", ending}}), {cite(output.make_error)});
  }
  if (const auto status = output.wait_status) {
    const TextArgs args{{"ret", *status}, {"status", WEXITSTATUS(*status)}, {"signal", WTERMSIG(*status)}};
    extend(finding.chain.symptom,
           WIFEXITED(*status) ? say("codegen.exited", args) : say("codegen.signalled", args));
  }
}

void describe_error(const Diagnostic& error, Finding& finding) {
  if (error.line.empty()) {
    return;
  }
  finding.facts["diagnostic"] = shorten(error.message, 300);
  const TextArgs args{{"message", shorten(error.message, 300)},
                      {"at", error.at.brief()},
                      {"code", shorten(error.source, 160)}};
  const bool is_in_header = error.at != error.kernel && !error.source.empty();
  const Text text = is_in_header ? say("codegen.error_in_header", args) : say("codegen.error", args);
  extend(finding.chain.trigger, text, {cite(error.line)});
}

/// Returns whether the line is PyPTO's own, as far as that can be told.
bool describe_line(const Kernel& kernel, const Diagnostic& error, Finding& finding) {
  const auto& file = kernel.file();
  const std::string_view text = file ? file->line(error.kernel.line) : error.statement;
  const std::string_view statement = codegen::statement_of(text);
  const bool is_stale = !error.statement.empty() && !contains(text, codegen::statement_of(error.statement));
  if (is_stale) {
    finding.missing.push_back(
        {say("codegen.kernel_changed"), say("codegen.get_rerun", {{"profile", "codegen"}})});
    return true;
  }
  if (!statement.empty()) {
    extend(finding.chain.state,
           say("codegen.line", {{"line", error.kernel.line}, {"code", shorten(statement, 200)}}),
           {file ? cite(*file, error.kernel.line) : cite(error.line)});
  }
  if (const auto op = kernel.op_at(error.kernel.line, error.statement)) {
    adopt_op(*op, finding);
    finding.confidence = finding.category == Category::other ? finding.confidence : Confidence::confirmed;
    return true;
  }
  const bool is_added = print::has_print_call(statement) || contains(text, "added by ptodiag") ||
                        (file && file->has_op_comments() && statement.ends_with(");") &&
                         file->call_line(error.kernel.line) == error.kernel.line);
  if (is_added) {
    extend(finding.chain.state, say("codegen.line_added"));
    finding.fault = knowledge::Fault::user;
  } else {
    note_missing_op(kernel, "codegen", finding);
  }
  return !is_added;
}

/// For a line that was added to print something, the print checks know the remedy.
void advise_on_added_line(const Kernel& kernel, const Diagnostic& error, Finding& finding) {
  const auto& file = kernel.file();
  const print::PrintSite site = file ? print::PrintSite::in(*file, error.kernel.line - 1)
                                     : print::PrintSite{.core = kernel.name().core};
  for (const auto& problem :
       print::check_print(file ? file->line(error.kernel.line) : error.statement, site)) {
    if (problem.is_fatal) {
      finding.fixes.push_back({.text = sentences({error.kernel.brief() + ":", problem.text})});
    }
  }
}

void explain_other_core(const Kernel& kernel, Finding& finding) {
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
  extend(finding.chain.state, say("codegen.compiled_for", args));
  if (finding.fault != knowledge::Fault::user && std::ranges::any_of(ops, is_foreign)) {
    extend(finding.chain.state, say("codegen.foreign_ops", args));
    finding.fault = knowledge::Fault::compiler;
    finding.fixes.push_back({.text = say("codegen.report_mixed", args)});
  }
}

void explain_size(const Kernel& kernel, Finding& finding) {
  if (const auto& file = kernel.file()) {
    extend(finding.chain.state, say("codegen.size", {{"lines", file->line_count()}}),
           {{.kind = Citation::Kind::kernel, .place = {file->path().string()}}});
    if (file->line_count() > codegen::k_long_kernel_lines) {
      extend(finding.chain.state, say("codegen.long", {{"lines", codegen::k_long_kernel_lines}}));
    }
  }
  adopt_busiest_lines(kernel, finding);
  note_missing_op(kernel, "codegen", finding);
}

/// A kernel that was kept from an earlier run defines the name of that run.
void explain_undefined_symbol(const Kernel& kernel, const std::string& symbol, Finding& finding) {
  const auto& file = kernel.file();
  if (file && !file->symbol().empty() && file->symbol() != symbol) {
    extend(finding.chain.state, say("codegen.defines_other", {{"symbol", file->symbol()}}),
           {cite(*file, file->body_start())});
    finding.fixes.push_back(
        {.text = say("codegen.delete_stale", {{"path", file->path().parent_path().string()}})});
    finding.confidence = Confidence::confirmed;
  }
}

void explain_kernel(const Kernel& kernel, const Diagnostic& error, Finding& finding) {
  if (error.kernel.line > 0 && !describe_line(kernel, error, finding)) {
    advise_on_added_line(kernel, error, finding);
  }
  if (finding.category == Category::target_mismatch) {
    explain_other_core(kernel, finding);
  } else if (finding.category == Category::stack_frame || finding.category == Category::timeout ||
             finding.rule_id == "build-killed") {
    explain_size(kernel, finding);
  } else if (finding.rule_id == "build-link-undefined") {
    explain_undefined_symbol(kernel, error.symbol, finding);
  } else if (finding.rule_id == "build-dynamic-symbol-undeclared") {
    TextArgs args = finding.facts;
    args["function"] = kernel.name().function;
    finding.fixes.push_back({.text = say("codegen.report_symbol", args)});
  }
}

void list_failed_kernels(const codegen::CompilerOutput& output, Finding& finding) {
  constexpr std::size_t k_max_rows = 8;
  if (output.failed_objects.size() < 2) {
    return;
  }
  Detail detail{.title = say("codegen.failed_title", {{"count", output.failed_objects.size()}}),
                .table = {{say("codegen.column_kernel")}}};
  for (std::size_t i = 0; i < std::min(output.failed_objects.size(), k_max_rows); ++i) {
    detail.table.push_back({Place{output.failed_objects[i]}.base_name()});
  }
  finding.details.push_back(std::move(detail));
}

/// The compiler writes to the console alone, so a log or a cut text can lack its errors.
void ask_for_compiler_output(const codegen::CompilerOutput& output, Finding& finding) {
  finding.missing.push_back({say("codegen.need_diagnostics"), say("codegen.get_diagnostics")});
  if (!output.command.empty()) {
    finding.fixes.push_back({.text = say("codegen.run_command", {{"command", output.command.text}}),
                             .command = output.command.text});
  }
}

}  // namespace

void trace_build(const Inquiry& inquiry, Finding& finding) {
  finding.generated_op.reset();  // Every op was generated: the last one is no suspect.
  const auto output = codegen::read_compiler_output(inquiry.evidence.files, inquiry.context);
  if (!output) {
    return;
  }
  see_through_later_error(*output, finding);
  if (!output->command.empty()) {
    finding.facts["command"] = shorten(output->command.text, 400);
  }
  const Diagnostic error = telling_error(*output, finding);
  describe_ending(*output, finding);
  describe_error(error, finding);
  list_failed_kernels(*output, finding);
  if (error.line.empty() && finding.category == Category::other && finding.rule_id != "build-killed") {
    ask_for_compiler_output(*output, finding);
  }
  if (!finding.fact("needed").empty() && !finding.fact("limit").empty()) {
    finding.summary = say("codegen.stack_frame", finding.facts);
  }

  const std::string name = kernel_of(error, *output);
  const auto kernel = Kernel::open(name, inquiry.evidence.files, inquiry.dumps, inquiry.context);
  if (name.empty() || !kernel || finding.fault == knowledge::Fault::environment) {
    return;
  }
  adopt_kernel(*kernel, finding);
  if (!error.symbol.empty()) {
    finding.facts["symbol"] = error.symbol;
  }
  const TextArgs args{{"kernel", Place{name, error.kernel.line}.brief()},
                      {"subgraph", kernel->name().subprogram}};
  finding.summary = sentences({finding.summary, say("codegen.in_kernel", args)});
  extend(finding.chain.state, say("codegen.in_kernel", args),
         {cite(finding.cause.value_or(finding.root)),
          cite(kernel->log().value_or(codegen::Subprogram()).start)});
  explain_kernel(*kernel, error, finding);
}

}  // namespace ptodiag::diagnosis
