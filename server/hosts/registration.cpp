#include "hosts/registration.hpp"

#include "hosts/json_settings.hpp"

namespace ptodiag::hosts {
namespace {

std::string section_of(Dialect dialect) {
  switch (dialect) {
    case Dialect::opencode:
      return "mcp";
    case Dialect::vscode:
      return "servers";
    default:
      return "mcpServers";
  }
}

Json new_entry(Dialect dialect, const ServerCommand& launch) {
  Json entry = {{"type", "stdio"}, {"command", launch.program}, {"args", launch.arguments}};
  if (dialect == Dialect::opencode) {
    Json command = launch.arguments;
    command.insert(command.begin(), launch.program);
    entry = {{"type", "local"}, {"command", command}};
  }
  if (!launch.environment.empty()) {
    entry[dialect == Dialect::opencode ? "environment" : "env"] = launch.environment;
  }
  return entry;
}

}  // namespace

Result<std::string> with_server(Dialect dialect, const std::string& settings, const ServerCommand& launch) {
  if (dialect == Dialect::codex) {
    return with_server_in_toml(settings, launch);
  }
  TRY_ASSIGN(const Json parsed, parse_settings(settings));
  std::vector<std::string> path = {section_of(dialect), k_server_name};
  const Json::json_pointer entry = Json::json_pointer() / path[0] / path[1];
  if (parsed.contains(entry / "url")) {
    return settings;
  }
  if (!parsed.contains(entry / "command")) {
    return with_setting(settings, path, new_entry(dialect, launch));
  }
  Json command = parsed[entry / "command"];
  Json& program = command.is_array() ? command[0] : command;
  if (!program.is_string() || !is_stale(program.get<std::string>(), launch)) {
    return settings;
  }
  program = launch.program;
  path.emplace_back("command");
  return with_setting(settings, path, command);
}

bool is_stale(const std::string& program, const ServerCommand& launch) {
  return program != launch.program && program.substr(program.rfind('/') + 1) == k_server_name;
}

}  // namespace ptodiag::hosts
