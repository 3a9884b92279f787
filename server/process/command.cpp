#include "process/command.hpp"

#include "support/secrets.hpp"
#include "support/strings.hpp"

namespace ptodiag::process {

std::string Command::str() const {
  return argv.empty() ? shell : shell_line(argv);
}

std::string Command::brief() const {
  const std::string line = str();
  Redactor redact;  // Before the cut, after which a secret could not be recognised.
  redact.learn(env);
  redact.learn(line);
  return shorten(first_line(redact(line)), 60);
}

}  // namespace ptodiag::process
