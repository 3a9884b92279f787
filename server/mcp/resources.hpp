#pragma once

// The reports and evidence of cases, as ptodiag://cases/<case>/<file>.

#include "mcp/protocol.hpp"
#include "tools/framework/call.hpp"

#include <optional>

namespace ptodiag::mcp {

Result<Json> list_resources(const tools::Workspace& workspace, const Request& request);
Result<Json> list_resource_templates(const tools::Workspace& workspace, const Request& request);
Result<Json> read_resource(const tools::Workspace& workspace, const Request& request);

/// A `resource_link` block, if a tool's result names a case and its report.
std::optional<Json> link_to_report(const Json& result);

}  // namespace ptodiag::mcp
