#include "analyse/analyse.hpp"
#include "codegen/compile_command.hpp"
#include "device/device_report.hpp"
#include "fuzz/targets.hpp"
#include "graph/describe.hpp"
#include "graph/diff.hpp"
#include "graph/invariants.hpp"
#include "graph/provenance.hpp"
#include "graph/reader.hpp"
#include "graph/text_form.hpp"
#include "helpers/scratch.hpp"
#include "print/check.hpp"
#include "print/records.hpp"
#include "rerun/gdb_log.hpp"
#include "support/encoding.hpp"
#include "support/strings.hpp"
#include "triage/triage.hpp"

#include <algorithm>
#include <array>

namespace ptodiag::fuzz {
namespace {

/// Form feeds divide the input among these files of a run. An empty part leaves its file out.
fs::path lay_out_run(std::string_view input) {
  const std::string output = "output/output_20260801_100000_000001_40/";
  const std::string pass = output + "Pass_13_RemoveRedundantOp/";
  const std::array<std::string, 6> names = {
      "console.txt",
      "logs/debug/plog/pypto-log-40_20260801100000000.log",
      "kernel.py",
      pass + "Before_013_RemoveRedundantOp_norm_5.json",
      pass + "After_013_RemoveRedundantOp_norm_5.json",
      output + "kernel_aicore/norm_5_4242_1_aiv.cpp",
  };
  fs::path folder = fresh_folder();
  const auto parts = split(input, '\f');
  for (std::size_t i = 0; i < std::min(parts.size(), names.size()); ++i) {
    if (!parts[i].empty()) {
      put(folder / names.at(i), parts[i]);
    }
  }
  return folder;
}

void examine(const graph::Graph& subject) {
  for (const auto stage : {graph::Stage::tiled, graph::Stage::partitioned, graph::Stage::split,
                           graph::Stage::scheduled, graph::Stage::ready}) {
    for (const graph::Violation& violation : graph::check(subject, {stage})) {
      promise(!violation.nodes.empty(), "a violation names a node");
    }
  }
  for (const graph::Op& op : subject.ops()) {
    graph::describe(subject, op);
    graph::fields_of(op);
    subject.user_line(op);
  }
  for (const graph::Tensor& tensor : subject.tensors()) {
    graph::fields_of(tensor);
  }
}

/// One dump, or two with a form feed between them, which are also compared.
void examine_dumps(std::string_view input, const char* name) {
  static graph::Reader reader;
  const auto parts = split(input, '\f');
  const auto before = reader.read(put(fresh_folder() / name, parts.front()));
  if (!before) {
    return;
  }
  examine(*before);
  if (parts.size() > 1) {
    if (const auto after = reader.read(put(fresh_folder() / name, parts.back()))) {
      graph::diff(*before, *after, [](graph::Change&& change) { std::move(change).str(); });
      graph::compare_provenance(*before, *after);
    }
  }
}

}  // namespace

void fuzz_run(std::string_view input) {
  static const auto rules = test::must(knowledge::RuleBook::load());
  const Context context;
  const auto files = logs::find_run(lay_out_run(input));
  if (!files) {
    return;
  }
  const run::Run run({.files = *files, .log = test::must(logs::digest(*files, context))});
  if (const auto triaged = triage::triage(run, rules, nullptr, context)) {
    test::must(analyse::analyse(run, *triaged, rules, nullptr, context));
  }
}

void fuzz_device(std::string_view input) {
  const Context context;
  const logs::RunFiles files{.consoles = {put(fresh_folder() / "console.txt", input)}};
  if (const auto report = device::read_device_report(files, context)) {
    for (const device::FaultGroup& group : report->groups) {
      promise(!group.cores.empty(), "a group has a core");
      group.describe_cores();
    }
  }
  if (const auto output = print::read_print_output(files, context)) {
    for (const print::PrintedTensor& tensor : output->tensors) {
      tensor.lost();
    }
  }
  codegen::parse_compiler_output(input);
}

void fuzz_kernel(std::string_view input) {
  const codegen::KernelFile file("kernel_aicore/norm_5_4242_1_aiv.cpp", input);
  for (int line = 0; line <= file.line_count() + 1; ++line) {
    file.call_line(line);
    codegen::op_comment(file.line(line));
  }
  print::check_kernel_prints(file);
  std::ignore = print::print_call_for("ubTensor_0", 64, print::PrintSite::in(file, file.line_count()));
  if (const auto command = codegen::compile_command(file, "kernel.o")) {
    promise(command->argv.at(0).ends_with("bisheng"), "a kernel's text starts no program but the compiler");
  }
}

void fuzz_json_dump(std::string_view input) {
  examine_dumps(input, "dump.json");
  const std::string padded = std::string(input) + std::string(graph::JsonReader::k_padding, ' ');
  std::ignore = graph::JsonReader(64).read({padded.data(), input.size()});
}

void fuzz_text_dump(std::string_view input) {
  examine_dumps(input, "dump.tifwkgr");
  graph::parse_op_line(input);
}

void fuzz_gdb(std::string_view input) {
  if (const auto event = rerun::find_fatal_event(input)) {
    for (const logs::Frame& frame : event->stack) {
      promise(to_utf8(frame.function) == frame.function, "a function's name is UTF-8");
    }
  }
}

}  // namespace ptodiag::fuzz
