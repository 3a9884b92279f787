#include "hosts/install.hpp"

#include "support/resources.hpp"

namespace ptodiag::hosts {
namespace {

constexpr std::string_view k_skills = "skills/";

Result<Dialect> dialect_of(std::string_view name) {
  if (const auto dialect = parse_enum<Dialect>(name)) {
    return *dialect;
  }
  const auto known = enum_names(Dialect{});
  return bad_input(
      say("hosts.no_such_host", {{"name", name}, {"hosts", list_of({known.begin(), known.end()})}}));
}

fs::path opencode_settings(const fs::path& folder) {
  return folder / (is_file(folder / "opencode.jsonc") ? "opencode.jsonc" : "opencode.json");
}

/// On a machine that is reached over SSH, VS Code has only its server's folder.
fs::path vscode_profile(const fs::path& home, const fs::path& config) {
  const bool is_remote = !is_folder(config / "Code") && is_folder(home / ".vscode-server");
  return is_remote ? home / ".vscode-server/data/User" : config / "Code/User";
}

Result<std::string> read_if_present(const fs::path& file) {
  std::error_code ignored;
  return fs::status(file, ignored).type() == fs::file_type::not_found ? std::string() : read_file(file);
}

}  // namespace

Result<Host> Host::of_user(std::string_view name, const Environment& environment) {
  TRY_ASSIGN(const Dialect dialect, dialect_of(name));
  const auto folder = [&](const std::string& variable, const fs::path& fallback) {
    const auto found = environment.find(variable);
    return found == environment.end() || found->second.empty() ? fallback : absolute_path(found->second);
  };
  const fs::path home = folder("HOME", {});
  if (home.empty()) {
    return bad_input(say("hosts.no_home"));
  }
  const fs::path config = folder("XDG_CONFIG_HOME", home / ".config");
  switch (dialect) {
    case Dialect::claude:
      return Host{dialect, folder("CLAUDE_CONFIG_DIR", home) / ".claude.json",
                  folder("CLAUDE_CONFIG_DIR", home / ".claude") / "skills"};
    case Dialect::codex:
      return Host{dialect, folder("CODEX_HOME", home / ".codex") / "config.toml", home / ".agents/skills"};
    case Dialect::opencode:
      return Host{dialect, opencode_settings(config / "opencode"), config / "opencode/skills"};
    case Dialect::cursor:
      return Host{dialect, home / ".cursor/mcp.json", home / ".cursor/skills"};
    case Dialect::vscode:
      break;
  }
  return Host{dialect, vscode_profile(home, config) / "mcp.json", home / ".copilot/skills"};
}

Result<Host> Host::of_project(std::string_view name, const fs::path& folder) {
  TRY_ASSIGN(const Dialect dialect, dialect_of(name));
  switch (dialect) {
    case Dialect::claude:
      return Host{dialect, folder / ".mcp.json", folder / ".claude/skills"};
    case Dialect::codex:
      return Host{dialect, folder / ".codex/config.toml", folder / ".agents/skills"};
    case Dialect::opencode:
      return Host{dialect, opencode_settings(folder), folder / ".opencode/skills"};
    case Dialect::cursor:
      return Host{dialect, folder / ".cursor/mcp.json", folder / ".cursor/skills"};
    case Dialect::vscode:
      break;
  }
  return Host{dialect, folder / ".vscode/mcp.json", folder / ".github/skills"};
}

Result<Plan> plan_install(const Host& host, const ServerCommand& launch) {
  TRY_ASSIGN(const std::string settings, read_if_present(host.settings));
  const std::optional<std::string> registered = with_server(host.dialect, settings, launch);
  std::vector<Change> changes = {{host.settings, settings, registered.value_or(settings)}};
  for (const Resource& skill : resources_under(k_skills)) {
    const fs::path file = host.skills / skill.name.substr(k_skills.size());
    TRY_ASSIGN(const std::string installed, read_if_present(file));
    changes.push_back({file, installed, std::string(skill.content)});
  }
  std::erase_if(changes, [](const Change& change) { return change.before == change.after; });
  return Plan{std::move(changes), !registered};
}

Result<> apply(const std::vector<Change>& changes) {
  for (const Change& change : changes) {
    TRY(write_file(change.file, change.after));
  }
  return {};
}

}  // namespace ptodiag::hosts
