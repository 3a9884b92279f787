#include "tools/framework/surroundings.hpp"

#include "cases/trust.hpp"
#include "support/lists.hpp"

namespace ptodiag::tools {
namespace {

/// Empty when the call names nothing that exists.
fs::path named_place(const Workspace& workspace, const Json& arguments) {
  for (const char* parameter : {arg::k_cwd.name, arg::k_path.name}) {
    const std::string name = arguments.value(parameter, "");
    if (fs::path path = workspace.folder / name; !name.empty() && (is_folder(path) || is_file(path))) {
      return absolute_path(path);
    }
  }
  return {};
}

}  // namespace

Workspace workspace_for(Workspace workspace, const Json& arguments) {
  cases::Origin origin{.connection = workspace.store.origin().connection};
  const fs::path place = named_place(workspace, arguments);
  if (!place.empty()) {
    origin.projects.push_back(cases::project_of(place));
  }
  // A person works where their shell is. A server's folder says less.
  const bool serves_elsewhere = workspace.is_server && (arguments.contains(arg::k_cwd.name) ||
                                                        cases::holds_home_folder(workspace.folder));
  if (place.empty() || !serves_elsewhere) {
    add_once(origin.projects, cases::project_of(workspace.folder).string());
  }
  workspace.store = workspace.store.seen_from(std::move(origin));
  return workspace;
}

Result<cases::Settings> settings_for(const Workspace& workspace, const Json& arguments) {
  std::vector<fs::path> folders;
  if (const fs::path place = named_place(workspace, arguments); !place.empty()) {
    folders.push_back(place);
  }
  const auto manifest =
      workspace.store.open(arguments.value(arg::k_case.name, arguments.value(arg::k_path.name, "")))
          .and_then([](const cases::Case& subject) { return subject.manifest(); });
  if (manifest) {
    if (const std::string& own = manifest->command.empty() ? manifest->input : manifest->command.cwd;
        !own.empty() && !is_within(own, workspace.store.home())) {
      folders.emplace_back(own);
    }
    folders.insert(folders.end(), manifest->origin.projects.begin(), manifest->origin.projects.end());
  }
  folders.push_back(workspace.folder);
  return cases::trusted_settings(workspace.store.home(), folders);
}

}  // namespace ptodiag::tools
