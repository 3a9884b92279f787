#include "hosts/registration.hpp"
#include "support/json.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

namespace ptodiag::hosts {
namespace {

/// TOML reads strings, and lists of them, as JSON writes them.
std::string new_table(const ServerCommand& launch) {
  std::string text = std::string("[mcp_servers.") + k_server_name + "]\n";
  text += "command = " + dump_json(launch.program) + "\n";
  text += "args = " + dump_json(launch.arguments) + "\n";
  for (const auto& [name, value] : launch.environment) {
    text += "env." + name + " = " + dump_json(value) + "\n";
  }
  return text;
}

}  // namespace

std::optional<std::string> with_server_in_toml(const std::string& settings, const ServerCommand& launch) {
  static const Pattern our_table(
      R"re((?m)^\x{FEFF}?\[mcp_servers\.ptodiag\].*\n(?:(?:[^\[\n].*)?\n)*?\s*(?:url\s*=|command\s*=\s*("(?:[^"\\\n]|\\.)*"|'[^'\n]*')))re");
  // Our entry in another spelling, or an inline table, to which TOML lets nothing be added.
  static const Pattern obstacle(
      R"((?m)^\x{FEFF}?[ \t]*(?:["']?mcp_servers["']?\s*=|(?:\[?\s*["']?mcp_servers["']?\s*\.\s*)?["']?ptodiag["']?\s*[\].=]))");
  if (const auto table = our_table.search(settings)) {
    const std::string_view quoted = (*table)[1];
    std::string edited = settings;
    if (!quoted.empty() && is_stale(std::string(quoted.substr(1, quoted.size() - 2)), launch)) {
      edited.replace(static_cast<std::size_t>(quoted.data() - settings.data()), quoted.size(),
                     dump_json(launch.program));
    }
    return edited;
  }
  if (obstacle.found_in(settings)) {
    return std::nullopt;
  }
  const std::string separator = settings.empty() ? "" : settings.ends_with('\n') ? "\n" : "\n\n";
  return settings + with_line_ends_of(settings, separator + new_table(launch));
}

}  // namespace ptodiag::hosts
