
#include "cases/investigation.hpp"
#include "tools/definitions.hpp"
#include "tools/diagnosis/views.hpp"

namespace ptodiag::tools {
namespace {

Json relative_to(const fs::path& root, const std::vector<fs::path>& paths) {
  Json list = Json::array();
  for (const fs::path& path : paths) {
    list.push_back(path.lexically_proximate(root).string());
  }
  return list;
}

Result<Reply> collect_logs(Call& call) {
  TRY_ASSIGN(Investigation* const investigation, call.investigation());
  TRY_ASSIGN(const run::Run* run, investigation->refresh());

  TRY(investigation->triage(nullptr));  // Refuses input that is not PyPTO's.

  const logs::RunFiles& files = run->files();
  const std::string& id = investigation->subject().id();
  const bool has_logs = !files.logs.empty() || run->log().last_record;
  return Reply{.data = {{"case", id},
                        {"root", files.root.string()},
                        {"pids", files.pids},
                        {"older_runs", files.older_runs},
                        {"logs", relative_to(files.root, files.logs)},
                        {"consoles", relative_to(files.root, files.consoles)},
                        {"outputs", relative_to(files.root, files.outputs)},
                        {"dumps", run->dumps().file_count()},
                        {"bytes", run->log().bytes},
                        {"errors", run->log().error_count},
                        {"notes", call.show_all(input_notes(*investigation))}},
               .next = {{"classify_exception", {{"case", id}}}},
               .checkpoints = {{"logs-found", has_logs, say("tools.no_logs")},
                               {"dumps-found", run->dumps().file_count() > 0, say("tools.no_dumps")}}};
}

}  // namespace

Tool collect_logs_tool() {
  return {.name = "collect_logs",
          .description =
              "Find and index the newest run's logs, dumps and kernels. Makes a case for the other tools.",
          .parameters = {arg::k_path, arg::k_text, arg::k_case, arg::k_source, arg::k_exit_code},
          .fields = {{"case", "string"},
                     {"pids", "array"},
                     {"logs", "array"},
                     {"dumps", "integer"},
                     {"errors", "integer"}},
          .handler = collect_logs};
}

}  // namespace ptodiag::tools
