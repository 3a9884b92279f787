#pragma once

#include "support/environment.hpp"
#include "support/result.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::hosts {

constexpr const char* k_server_name = "ptodiag";

/// How a host is to start the server.
struct ServerCommand {
  std::string program;
  std::vector<std::string> arguments;
  Environment environment;
};

/// How a host spells a server's entry in its settings.
enum class Dialect { claude, codex, opencode, cursor, vscode };
constexpr auto enum_names(Dialect) {
  return names("claude", "codex", "opencode", "cursor", "vscode");
}

/// The text of a settings file with the server in it, and every other setting as it was. In an entry that is
/// there already only a stale program is replaced, so that a user's `--read-only`, wrapper or URL stays.
/// Nothing where an edit could lose something, as in JSON with comments.
std::optional<std::string> with_server(Dialect dialect, const std::string& settings,
                                       const ServerCommand& launch);

/// Whether `program` is another copy of ptodiag, and not a wrapper such as ssh.
bool is_stale(const std::string& program, const ServerCommand& launch);

/// `text` with CRLF if `settings` has it.
std::string with_line_ends_of(std::string_view settings, std::string_view text);

/// with_server for Codex's TOML.
std::optional<std::string> with_server_in_toml(const std::string& settings, const ServerCommand& launch);

}  // namespace ptodiag::hosts
