#include "tools/kernel/builds.hpp"

#include "codegen/compile_command.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <utility>

namespace ptodiag::tools {
namespace {

/// The kernels that `command` and `compile` are about, and the command that PyPTO says has failed.
Result<std::pair<std::vector<fs::path>, std::string>> kernels_to_build(Call& call, const KernelRun& run) {
  TRY_ASSIGN(const codegen::CompilerOutput output, codegen::read_compiler_output(run.files, call.context()));
  auto kernels = call.has(arg::k_kernel) ? run.kernels : codegen::failed_kernels(output, run.kernels);
  if (kernels.empty() && output.command.empty()) {
    return bad_input(say("kernel.nothing_failed"));
  }
  return std::pair(std::move(kernels), output.command.text);
}

/// Compiles in the environment of the case's own command, where there is one, into ptodiag's own folder.
Result<Json> compile_one(Call& call, const KernelRun& run, const fs::path& path) {
  constexpr std::size_t k_max_errors = 6;
  const fs::path folder = (run.investigation != nullptr ? run.investigation->subject().folder()
                                                        : call.workspace().store.cache()) /
                          "compiled";
  TRY(create_private_folder(folder));
  const fs::path object = folder / path.filename().replace_extension(".o");
  const fs::path transcript = folder / path.filename().replace_extension(".txt");
  TRY_ASSIGN(const codegen::KernelFile file, codegen::KernelFile::read(path));
  TRY_ASSIGN(process::Command command, codegen::compile_command(file, object));
  const process::Command user =
      run.investigation != nullptr ? run.investigation->manifest().command : process::Command();
  command.env = user.env;
  command.inherited = user.inherited;
  command.setup = user.setup.empty() ? call.settings().setup.string() : user.setup;
  command.timeout_seconds = call.get(arg::k_timeout).value_or(0);
  TRY_ASSIGN(const codegen::Compilation compiled, codegen::compile(command, transcript, call.context()));
  Json errors = Json::array();
  for (std::size_t i = 0; i < std::min(compiled.errors.size(), k_max_errors); ++i) {
    const codegen::Diagnostic& error = compiled.errors[i];
    errors.push_back({{"at", string_or_null(error.at.brief())},
                      {"kernel_line", error.kernel.line > 0 ? Json(error.kernel.line) : Json()},
                      {"message", shorten(error.message, 300)}});
  }
  return Json{{"kernel", path.filename().string()},
              {"command", shorten(command.str(), 2000)},
              {"ending", compiled.outcome.ending},
              {"exit_code", compiled.outcome.status},
              {"seconds", rounded(compiled.outcome.seconds)},
              {"errors", errors},
              {"output", transcript.string()}};
}

}  // namespace

Result<Reply> show_compile_commands(Call& call, const KernelRun& run) {
  TRY_ASSIGN(const auto subjects, kernels_to_build(call, run));
  const std::vector<fs::path>& kernels = subjects.first;
  Reply reply = page_of(
      call, kernels.empty() ? say("kernel.command_only") : say("kernel.commands"), kernels.size(),
      [&](std::size_t i) {
        const auto file = codegen::KernelFile::read(kernels[i]);
        const auto command =
            file.and_then([](const auto& read) { return codegen::compile_command(read, "kernel.o"); });
        return Json{{"kernel", kernels[i].filename().string()},
                    {"command", file ? string_or_null(shorten(file->compile_command(), 3000)) : Json()},
                    {"cwd", command ? Json(command->cwd) : Json()},
                    {"note", command ? Json() : Json(call.show(command.error().message))}};
      });
  reply.data["failed_command"] = string_or_null(shorten(subjects.second, 1000));
  if (!kernels.empty() && !call.workspace().is_read_only) {
    reply.next.push_back(run.next(call, "inspect_kernel",
                                  {{"action", "compile"}, {"kernel", kernels[0].filename().string()}}));
  }
  return reply;
}

Result<Reply> compile_kernels(Call& call, const KernelRun& run) {
  TRY_ASSIGN(const auto subjects, kernels_to_build(call, run));
  if (subjects.first.empty()) {
    return bad_input(sentences({say("kernel.command_only"), subjects.second}));
  }
  std::vector<Json> rows;
  for (const fs::path& path : subjects.first) {
    TRY_ASSIGN(Json row, compile_one(call, run, path));
    if (row["exit_code"] != 0) {
      Reply reply = page_of(call, say("kernel.compile_failed"), 1, [&](std::size_t) { return row; });
      reply.next.push_back({"diagnose", {{"path", row["output"]}}});
      return reply;
    }
    if (subjects.first.size() > 1) {
      row = {{"kernel", row["kernel"]}, {"seconds", row["seconds"]}};
    }
    rows.push_back(std::move(row));
  }
  std::ranges::stable_sort(rows, std::greater(),
                           [](const Json& row) { return row["seconds"].get<double>(); });
  Reply reply = page_of(call, say("kernel.compiled", {{"count", rows.size()}}), rows.size(),
                        [&](std::size_t i) { return rows[i]; });
  reply.next.clear();  // Another page would compile them all again.
  return reply;
}

}  // namespace ptodiag::tools
