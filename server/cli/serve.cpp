#include "cli/commands.hpp"

namespace ptodiag::cli {

Result<> serve(tools::Workspace /*workspace*/, const ServeOptions& /*options*/) {  // NOLINT
  return failure("serve is not built yet");
}

Result<Text> install(const tools::Workspace& /*workspace*/, const InstallOptions& /*options*/) {
  return failure("install is not built yet");
}

}  // namespace ptodiag::cli
