#include "hosts/install.hpp"

#include "cli/commands.hpp"
#include "support/strings.hpp"

namespace ptodiag::cli {
namespace {

/// Hosts pass on almost no environment, so what this shell chose is written down. A project's settings are
/// shared, and get nothing personal.
Result<hosts::ServerCommand> launch_for(const tools::Workspace& workspace, const InstallOptions& options) {
  TRY_ASSIGN(const fs::path program, own_program());
  hosts::ServerCommand launch{program, {"serve"}};
  if (options.is_project) {
    return launch;
  }
  if (workspace.language != Language::english) {
    launch.arguments.insert(launch.arguments.end(), {"--lang", std::string(name_of(workspace.language))});
  }
  if (environment_variable("PTODIAG_HOME") || environment_variable("XDG_STATE_HOME")) {
    launch.environment["PTODIAG_HOME"] = workspace.store.home();
  }
  return launch;
}

Text describe(const hosts::Change& change, bool is_dry_run) {
  const TextArgs file = {{"path", change.file.string()}};
  if (change.before.empty()) {
    return is_dry_run ? say("hosts.would_create", file) : say("hosts.created", file);
  }
  return is_dry_run ? say("hosts.would_update", file) : say("hosts.updated", file);
}

}  // namespace

Result<fs::path> own_program() {
  constexpr const char* k_self = "/proc/self/exe";
  std::error_code error;
  fs::path program = fs::read_symlink(k_self, error);
  return error ? failed(describe_errno(k_self)) : Result<fs::path>(std::move(program));
}

Result<Text> install(const tools::Workspace& workspace, const InstallOptions& options) {
  TRY_ASSIGN(const hosts::Host host, options.is_project
                                         ? hosts::Host::of_project(options.host, workspace.folder)
                                         : hosts::Host::of_user(options.host, current_environment()));
  TRY_ASSIGN(const hosts::ServerCommand launch, launch_for(workspace, options));
  TRY_ASSIGN(const hosts::Plan plan, hosts::plan_install(host, launch));
  if (plan.changes.empty() && !plan.needs_entry_by_hand) {
    return say("hosts.up_to_date", {{"settings", host.settings.string()}, {"skills", host.skills.string()}});
  }
  if (!options.is_dry_run) {
    TRY(hosts::apply(plan.changes));
  }
  Text account;
  const auto add_line = [&](const Text& line) {
    account = account.empty() ? line : Text(account.en + "\n" + line.en, account.zh + "\n" + line.zh);
  };
  for (const hosts::Change& change : plan.changes) {
    add_line(describe(change, options.is_dry_run));
  }
  // The entry alone: the user's file may hold keys.
  const std::string entry = hosts::with_server(host.dialect, "", launch).value_or("");
  if (plan.needs_entry_by_hand) {
    add_line(say("hosts.by_hand", {{"path", host.settings.string()}, {"entry", trim(entry)}}));
    return failed(account);
  }
  if (options.is_dry_run) {
    add_line(say("hosts.dry_run", {{"entry", trim(entry)}}));
  } else {
    add_line(say("hosts.restart", {{"host", options.host}}));
  }
  return account;
}

}  // namespace ptodiag::cli
