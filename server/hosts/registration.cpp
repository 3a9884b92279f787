#include "hosts/registration.hpp"

#include "support/json.hpp"
#include "support/strings.hpp"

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

/// Stands for a backslash in "\ud83d", half of an emoji in a host's history, so that it is written back as it
/// was.
constexpr std::string_view k_backslash = "\uFDD0";

std::string hide_surrogates(std::string_view json) {
  const std::string backslash(k_backslash);
  return replace_all(replace_all(json, R"(\\)", backslash + backslash), R"(\ud)", backslash + "ud");
}

std::optional<std::string> with_server_in_json(Dialect dialect, const std::string& settings,
                                               const ServerCommand& launch) {
  Json edited =
      trim(settings).empty() ? Json::object() : parse_json(hide_surrogates(settings)).value_or(Json());
  if (!edited.is_object() || contains(settings, k_backslash)) {
    const bool was_added_by_hand = contains(settings, dump_json(launch.program));
    return was_added_by_hand ? std::optional(settings) : std::nullopt;
  }
  Json& servers = edited[section_of(dialect)];
  if (!servers.is_null() && !servers.is_object()) {
    return std::nullopt;
  }
  Json& entry = servers[k_server_name];
  if (entry.contains("url")) {
    return settings;
  }
  if (entry.contains("command")) {
    Json& program = entry["command"].is_array() ? entry["command"][0] : entry["command"];
    if (!program.is_string() || !is_stale(program.get<std::string>(), launch)) {
      return settings;
    }
    program = launch.program;
  } else {
    entry = new_entry(dialect, launch);
  }
  return with_line_ends_of(settings, replace_all(dump_json(edited, 2), k_backslash, "\\") + "\n");
}

}  // namespace

std::optional<std::string> with_server(Dialect dialect, const std::string& settings,
                                       const ServerCommand& launch) {
  return dialect == Dialect::codex ? with_server_in_toml(settings, launch)
                                   : with_server_in_json(dialect, settings, launch);
}

std::string with_line_ends_of(std::string_view settings, std::string_view text) {
  return replace_all(text, "\n", contains(settings, "\r\n") ? "\r\n" : "\n");
}

bool is_stale(const std::string& program, const ServerCommand& launch) {
  return program != launch.program && program.substr(program.rfind('/') + 1) == k_server_name;
}

}  // namespace ptodiag::hosts
