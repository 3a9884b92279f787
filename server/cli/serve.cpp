#include "cli/commands.hpp"
#include "mcp/dispatcher.hpp"
#include "mcp/http.hpp"
#include "mcp/stdio.hpp"
#include "support/identifiers.hpp"
#include "tools/table.hpp"

#include <unistd.h>

#include <csignal>

namespace ptodiag::cli {
namespace {

/// The first signal stops the server in good order, and the same one again kills it.
const mcp::StopSignal& stop_on_signals() {
  static const mcp::StopSignal stop;
  struct sigaction action{};
  action.sa_handler = [](int) { stop.raise(); };
  action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
  for (const int number : {SIGHUP, SIGINT, SIGTERM}) {
    struct sigaction inherited{};
    ::sigaction(number, nullptr, &inherited);
    if (number != SIGHUP || inherited.sa_handler != SIG_IGN) {  // nohup
      ::sigaction(number, &action, nullptr);
    }
  }
  std::signal(SIGPIPE, SIG_IGN);
  return stop;
}

Result<> serve_http(mcp::Handler& handler, const tools::Workspace& workspace, const std::string& address) {
  TRY_ASSIGN(const mcp::Endpoint wanted, mcp::Endpoint::parse(address));
  const std::optional<std::string> given_token = environment_variable("PTODIAG_TOKEN");
  const std::string token = given_token.value_or(random_hex(48));
  fs::path token_file;
  const auto announce = [&](const mcp::Endpoint& endpoint) -> Result<> {
    // A token of our own goes to a private file: a terminal's output ends up in logs.
    if (!given_token) {
      token_file = workspace.store.home() / "tokens" / std::to_string(endpoint.port);
      TRY(create_private_folder(token_file.parent_path()));
      TRY(write_file(token_file, token + "\n"));
      std::error_code ignored;
      fs::permissions(token_file, fs::perms::owner_read | fs::perms::owner_write, ignored);
    }
    const Text news = sentences({
        say("http.listening", {{"url", endpoint.url()}}),
        given_token ? say("http.token_given") : say("http.token_made", {{"path", token_file.string()}}),
        endpoint.is_loopback() ? Text() : say("http.exposed"),
    });
    write_all(STDERR_FILENO, news.in(workspace.language) + "\n");
    return {};
  };
  Result<> served = mcp::serve_http(handler, {wanted, token, announce}, stop_on_signals());
  std::error_code ignored;
  fs::remove(token_file, ignored);
  return served;
}

}  // namespace

Result<> serve(tools::Workspace workspace, const ServeOptions& options) {
  workspace.is_read_only = options.is_read_only;
  workspace.is_server = true;
  TRY_ASSIGN(const jobs::Limits limits, jobs::Limits::from_environment());
  mcp::Dispatcher dispatcher(workspace, tools::offered_tools(workspace), limits);
  if (options.http) {
    return serve_http(dispatcher, workspace, *options.http);
  }
  mcp::serve_stdio(dispatcher, stop_on_signals());
  return {};
}

}  // namespace ptodiag::cli
