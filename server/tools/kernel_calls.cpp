#include "tools/kernel_calls.hpp"

#include "kernel/locate.hpp"
#include "support/strings.hpp"
#include "tools/investigation.hpp"

#include <algorithm>

namespace ptodiag::tools {
namespace {

Result<Investigation*> open_case(Call& call) {
  if (call.has("case") || call.has("path")) {
    return call.investigation();
  }
  TRY_ASSIGN(const cases::Case last, call.workspace().store.open("last"));
  return call.investigate(last);
}

}  // namespace

Result<KernelRun> KernelRun::of(Call& call) {
  const std::string name = call.string("kernel");
  const fs::path file = absolute_path(call.workspace().folder / name);
  KernelRun run;
  if (is_file(file) && !call.has("case") && !call.has("path")) {
    run.files = logs::find_run(file.parent_path().parent_path()).value_or(logs::RunFiles());
  } else {
    TRY_ASSIGN(Investigation* const investigation, open_case(call));
    TRY_ASSIGN(const diagnosis::Evidence* evidence, investigation->evidence_on_disk());
    run.investigation = investigation;
    run.files = kernel::with_kernels_in(evidence->command.cwd, evidence->files);
  }
  run.dumps = graph::Dumps::scan(run.files.outputs);
  run.kernels = kernel::list_kernels(run.files);
  if (is_file(file) && file.extension() == ".cpp") {
    run.kernels = {file};
  } else if (!name.empty()) {
    run.kernels = kernel::kernels_named(run.kernels, name);
    if (run.kernels.empty()) {
      return bad_input(say("kernel.not_a_kernel", {{"name", name}}));
    }
  }
  return run;
}

Result<kernel::KernelFile> KernelRun::only_kernel(const Call& call) const {
  if (kernels.empty()) {
    return bad_input(say("kernel.none"));
  }
  if (kernels.size() > 1) {
    return bad_input(say("kernel.which", {{"count", kernels.size()},
                                          {"first", kernels.front().filename().string()},
                                          {"last", kernels.back().filename().string()}}));
  }
  TRY_ASSIGN(kernel::KernelFile file, kernel::KernelFile::read(kernels.front()));
  if (call.has("line") && (call.integer("line") < 1 || call.integer("line") > file.line_count())) {
    return bad_input(
        say("kernel.no_such_line", {{"path", file.path().string()}, {"count", file.line_count()}}));
  }
  return file;
}

NextCall KernelRun::next(const Call& call, std::string tool, Json arguments) const {
  if (investigation != nullptr) {
    arguments["case"] = investigation->subject().id();
  } else if (!arguments.contains("kernel")) {
    arguments["kernel"] = call.string("kernel");
  }
  return {std::move(tool), std::move(arguments)};
}

Reply page_of(const Call& call, std::string tool, const Text& summary, std::size_t total,
              const std::function<Json(std::size_t)>& row) {
  constexpr std::size_t k_page_bytes = 4500;
  const auto first = std::min(static_cast<std::size_t>(call.integer("offset").value_or(0)), total);
  Reply reply{.data = {{"summary", call.show(summary)}, {"total", total}, {"items", Json::array()}}};
  std::size_t index = first;
  for (std::size_t bytes = 0; index < total; ++index) {
    Json item = row(index);
    bytes += dump_json(item).size();
    if (bytes > k_page_bytes && index > first) {
      break;
    }
    reply.data["items"].push_back(std::move(item));
  }
  if (index < total) {
    reply.next.push_back({std::move(tool), call.arguments()});
    reply.next.back().arguments["offset"] = index;
  }
  return reply;
}

}  // namespace ptodiag::tools
