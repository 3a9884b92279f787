#pragma once

#include "jobs/pool.hpp"
#include "mcp/protocol.hpp"
#include "mcp/transport.hpp"
#include "tools/framework/call.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace ptodiag::mcp {

/// A `tools/call` that has begun.
struct ToolCall {
  Revision revision = k_last_legacy;
  Language language = Language::english;
  Json progress_token;                     ///< Null when the client wants no progress.
  Result<std::shared_ptr<jobs::Job>> job;  ///< An error when the server is too busy.
};

/// `tools/list` and `tools/call`. Safe to share between threads.
class ToolService {
public:
  /// `workspace` must outlive this.
  ToolService(const tools::Workspace& workspace, std::vector<tools::Tool> tools, jobs::Limits limits);

  Json list(Revision revision) const;

  /// Fails for a call that is malformed or names no tool. What else goes wrong is the call's result.
  Result<ToolCall> start(const Request& request, const tools::Workspace& workspace);

  /// Sends progress until the call ends or patience runs out, and returns its result or a handle. Returns
  /// nothing if the call is cancelled, which a closed channel also does.
  std::optional<Json> await(const ToolCall& call, const Channel& channel);

  void stop() { m_runner.stop(); }

private:
  Result<const tools::Tool*> find(const std::string& name) const;
  Result<jobs::Answer> handle_for(const std::shared_ptr<jobs::Job>& job, Language language);

  const tools::Workspace& m_workspace;
  std::vector<tools::Tool> m_tools;
  jobs::Pool m_runner;
};

}  // namespace ptodiag::mcp
