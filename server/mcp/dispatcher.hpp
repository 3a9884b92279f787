#pragma once

#include "mcp/protocol.hpp"
#include "mcp/sessions.hpp"
#include "mcp/tool_service.hpp"
#include "mcp/transport.hpp"

#include <memory>
#include <vector>

namespace ptodiag::mcp {

/// Takes each message to its method, in the revision that its client speaks.
class Dispatcher final : public Handler {
public:
  Dispatcher(tools::Workspace workspace, std::vector<tools::Tool> tools, jobs::Limits limits);

  Response receive(std::string_view message, const Headers* headers) override;
  Response end_session(const Headers& headers) override;
  std::string refusal(const Text& reason) const override;
  void stop() override { m_tools.stop(); }

private:
  /// Who sent a message.
  struct Client {
    const Headers* headers = nullptr;  ///< Null on stdio.
    std::shared_ptr<Session> session;  ///< Null when the client names one that has ended.
  };

  Client identify(const Headers* headers);
  tools::Workspace workspace_of(const Client& client) const;
  Response receive_batch(const Json& batch, const Client& client);
  Response receive_one(const Json& message, const Client& client);
  Response route(Request request, Client client);
  Response initialize(Request request, const Client& client);
  Response call_tool(const Request& request, const Client& client);
  Response answer_at_once(const Request& request, const Client& client) const;
  Response refuse(const Json& id, const RpcError& fault) const;

  tools::Workspace m_workspace;
  ToolService m_tools;
  std::shared_ptr<Session> m_stdio_session = std::make_shared<Session>(k_last_legacy);
  Sessions m_http_sessions;
};

}  // namespace ptodiag::mcp
