#pragma once

#include "tools/framework/call.hpp"

// A host often starts a server in the home folder, so a call's project is where its arguments point.

namespace ptodiag::tools {

/// `workspace` with a store that knows which project the call is about.
Workspace workspace_for(Workspace workspace, const Json& arguments);

/// The trusted settings around the call's `cwd` or path, else around its case, else around the workspace.
Result<cases::Settings> settings_for(const Workspace& workspace, const Json& arguments);

}  // namespace ptodiag::tools
