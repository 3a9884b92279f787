#pragma once

#include "mcp/transport.hpp"

namespace ptodiag::mcp {

/// Serves one message a line until `input` ends, `output` breaks or `stop` is raised. At the end of the
/// input, calls have a few seconds to finish, so that a script can pipe requests in.
void serve_lines(Handler& handler, int input, int output, const StopSignal& stop);

/// serve_lines on standard input and output. These are moved out of the way first, so that no stray print
/// and no child can disturb the protocol.
void serve_stdio(Handler& handler, const StopSignal& stop);

}  // namespace ptodiag::mcp
