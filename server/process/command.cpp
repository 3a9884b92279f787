#include "process/command.hpp"

#include "support/strings.hpp"

namespace ptodiag::process {

std::string Command::str() const {
  return argv.empty() ? shell : shell_line(argv);
}

}  // namespace ptodiag::process
