#include "cases/settings.hpp"
#include "fuzz/targets.hpp"
#include "hosts/registration.hpp"
#include "knowledge/rules.hpp"
#include "mcp/dispatcher.hpp"
#include "support/json.hpp"
#include "support/strings.hpp"
#include "tools/table.hpp"
#include "workflow/workflow.hpp"

namespace ptodiag::fuzz {
namespace {

template <typename T>
void check_refusal(const Result<T>& result, const fs::path& file) {
  promise(result || contains(result.error().message.en, file.string()), "a mistake is named by its file");
}

/// The real names and parameters, so that arguments are checked, with handlers that touch nothing.
std::vector<tools::Tool> echoing_tools() {
  std::vector<tools::Tool> echoing = tools::all_tools();
  for (tools::Tool& tool : echoing) {
    tool.handler = [](tools::Call& call) -> Result<tools::Reply> { return tools::Reply{call.arguments()}; };
  }
  return echoing;
}

void check_response(const mcp::Response& response) {
  const std::string reply = response.await ? response.await({}) : response.message;
  promise(reply.empty() || (Json::accept(reply) && !contains(reply, "\n")), "a reply is one line of JSON");
}

}  // namespace

void fuzz_yaml(std::string_view input) {
  const fs::path file = put(fresh_folder() / "project.yaml", input);
  const auto rules = knowledge::RuleBook::load({file});
  check_refusal(rules, file);
  if (rules) {
    rules->match("tile 64 is too large");
  }
  check_refusal(workflow::load_workflows({file}), file);
  check_refusal(cases::Settings::read(file), file);
}

void fuzz_host_settings(std::string_view input) {
  using hosts::Dialect;
  const hosts::ServerCommand launch{.program = "/opt/bin/ptodiag", .arguments = {"serve"}};
  for (const Dialect dialect : {Dialect::claude, Dialect::codex, Dialect::opencode, Dialect::vscode}) {
    if (const auto once = hosts::with_server(dialect, std::string(input), launch)) {
      const auto twice = hosts::with_server(dialect, *once, launch);
      promise(twice && *twice == *once, "edited settings can be read, and need no second edit");
    }
  }
}

void fuzz_mcp(std::string_view input) {
  static const std::vector<tools::Tool> echoing = echoing_tools();
  const fs::path folder = fresh_folder();
  mcp::Dispatcher dispatcher({.store = cases::Store(folder), .folder = folder}, echoing, {});
  mcp::Headers headers;
  for (const std::string_view message : split_lines(input)) {
    check_response(dispatcher.receive(message, nullptr));
    const mcp::Response over_http = dispatcher.receive(message, &headers);
    check_response(over_http);
    if (!over_http.new_session_id.empty()) {
      headers.session_id = over_http.new_session_id;
    }
  }
}

}  // namespace ptodiag::fuzz
