#include "process/command.hpp"

#include "process/limits.hpp"
#include "support/secrets.hpp"
#include "support/strings.hpp"

#include <fmt/format.h>

namespace ptodiag::process {

Command Command::beside(std::vector<std::string> words) const {
  return {.argv = std::move(words), .cwd = cwd, .env = env, .setup = setup, .inherited = inherited};
}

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

Text Outcome::limit_notice() const {
  if (!hit_limit()) {
    return {};
  }
  const bool is_memory = ending == Ending::memory_limit;
  return say(is_memory ? "process.memory_limit" : "process.disk_limit",
             {{"used", fmt::format("{:.2f}", static_cast<double>(bytes_used) / k_gigabyte)},
              {"variable", is_memory ? k_memory_variable : k_disk_variable}});
}

}  // namespace ptodiag::process
