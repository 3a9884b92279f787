#include "tools/kernel/kernel_run.hpp"

#include "cases/investigation.hpp"
#include "codegen/locate.hpp"
#include "support/strings.hpp"
#include "tools/framework/page.hpp"

#include <cmath>

namespace ptodiag::tools {
namespace {

Result<Investigation*> open_case(Call& call) {
  if (call.has(arg::k_case) || call.has(arg::k_path)) {
    return call.investigation();
  }
  TRY_ASSIGN(const cases::Case last, call.workspace().store.open("last"));
  return call.investigate(last);
}

}  // namespace

Result<KernelRun> KernelRun::of(Call& call) {
  const std::string name = call.get(arg::k_kernel);
  const fs::path file = absolute_path(call.workspace().folder / name);
  KernelRun run;
  if (is_file(file) && !call.has(arg::k_case) && !call.has(arg::k_path)) {
    run.files = logs::find_run(file.parent_path().parent_path()).value_or(logs::RunFiles());
  } else {
    TRY_ASSIGN(Investigation* const investigation, open_case(call));
    TRY_ASSIGN(const run::Run* subject, investigation->run_on_disk());
    run.investigation = investigation;
    run.files = codegen::with_kernels_in(subject->command().cwd, subject->files());
  }
  run.dumps = graph::Dumps::scan(run.files.outputs);
  run.kernels = codegen::list_kernels(run.files);
  if (is_file(file) && file.extension() == ".cpp") {
    run.kernels = {file};
  } else if (!name.empty()) {
    run.kernels = codegen::kernels_named(run.kernels, name);
    if (run.kernels.empty()) {
      return bad_input(say("kernel.not_a_kernel", {{"name", name}}));
    }
  }
  return run;
}

Result<codegen::KernelFile> KernelRun::only_kernel(const Call& call) const {
  if (kernels.empty()) {
    return bad_input(say("kernel.none"));
  }
  if (kernels.size() > 1) {
    return bad_input(say("kernel.which", {{"count", kernels.size()},
                                          {"first", kernels.front().filename().string()},
                                          {"last", kernels.back().filename().string()}}));
  }
  TRY_ASSIGN(codegen::KernelFile file, codegen::KernelFile::read(kernels.front()));
  if (call.has(arg::k_line) && (call.get(arg::k_line) < 1 || call.get(arg::k_line) > file.line_count())) {
    return bad_input(
        say("kernel.no_such_line", {{"path", file.path().string()}, {"count", file.line_count()}}));
  }
  return file;
}

NextCall KernelRun::next(const Call& call, std::string tool, Json arguments) const {
  if (investigation != nullptr) {
    arguments["case"] = investigation->subject().id();
  } else if (!arguments.contains("kernel")) {
    arguments["kernel"] = call.get(arg::k_kernel);
  }
  return {std::move(tool), std::move(arguments)};
}

Reply page_of(const Call& call, const Text& summary, std::size_t total,
              const std::function<Json(std::size_t)>& row) {
  Page page(call, {.bytes = 4500});  // Some actions add long fields of their own.
  for (std::size_t i = 0; i < total; ++i) {
    page.add([&] { return row(i); });
  }
  return {.data = {{"summary", call.show(summary)}, {"total", total}, {"items", page.rows()}},
          .next = page.next_page()};
}

double rounded(double seconds) {
  return std::round(seconds * 1000) / 1000;
}

}  // namespace ptodiag::tools
