#pragma once

namespace ptodiag::process {

/// Call between fork and exec. Forks again, and returns in the new child, which goes on to be the command.
///
/// The caller stays behind as its keeper. The kernel hands it every orphan, so all that the command starts
/// remains its descendant, in whatever session. It sends the command's wait status, an int, over the socket
/// `line`, and exits when no descendant is left. When the far end closes, as it does however ptodiag dies, it
/// kills them all. False, with errno set, if it cannot fork.
bool fork_under_keeper(int line);

/// Whether this process descends from a command that a ptodiag runs.
bool is_inside_a_run();

}  // namespace ptodiag::process
