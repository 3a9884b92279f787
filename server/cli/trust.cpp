#include "cases/trust.hpp"

#include "cli/commands.hpp"
#include "process/keeper.hpp"
#include "support/encoding.hpp"
#include "support/secrets.hpp"

namespace ptodiag::cli {

Result<Text> trust(const tools::Workspace& workspace, const TrustOptions& options) {
  if (process::is_inside_a_run()) {
    return bad_input(say("cases.trust_inside_run"));  // Or an MCP call could do it through `reproduce`.
  }
  const fs::path named = absolute_path(workspace.folder / options.path);
  const fs::path file = is_folder(named) ? cases::find_settings_file(named) : named;
  if (file.empty()) {
    return bad_input(say("cases.no_settings", {{"path", named.string()}}));
  }
  if (options.is_revoked) {
    TRY(cases::revoke_trust(workspace.store.home(), file));
    return say("cases.trust_revoked", {{"path", file.string()}});
  }
  TRY_ASSIGN(const cases::Settings settings, cases::trust(workspace.store.home(), file));
  std::string allowed;
  const auto add = [&](const std::string& key, const std::string& value) {
    allowed += value.empty() ? "" : "\n  " + key + ": " + Redactor()(printable(value));
  };
  add("setup", settings.setup);
  add("python", settings.python);
  add("build", settings.build);
  for (const fs::path& rules : settings.rules) {
    add("rules", rules);
  }
  for (const fs::path& workflow : settings.workflows) {
    add("workflows", workflow);
  }
  return sentences(
      {sentences(settings.warnings), say("cases.trusted", {{"path", file.string()}, {"allowed", allowed}})});
}

}  // namespace ptodiag::cli
