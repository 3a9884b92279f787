#pragma once

#include "cases/trust.hpp"
#include "helpers/scratch.hpp"
#include "process/run.hpp"
#include "support/json.hpp"
#include "support/strings.hpp"

namespace ptodiag::test {

/// Drives the real binary from a shell in a scratch folder, which holds a copy of examples/ub-overflow as
/// run/.
class Terminal : public testing::Test {
protected:
  Terminal() {
    fs::copy(source_root() / "examples/ub-overflow", scratch / "run", fs::copy_options::recursive);
  }

  process::Captured shell(const std::string& line) const {
    const Environment env = {
        {"PATH", ptodiag_binary().parent_path().string() + ":" + environment_variable("PATH").value_or("")},
        {"PTODIAG_HOME", scratch / "home"},
        {"LC_ALL", "C.UTF-8"}};
    return must(process::capture({.shell = line, .cwd = scratch.path(), .env = env, .timeout_seconds = 120},
                                 Context()));
  }

  /// The result of a line that must succeed.
  Json json(const std::string& line) const {
    const process::Captured done = shell(line);
    EXPECT_EQ(done.outcome.status, 0) << line << "\n" << done.err;
    return must(parse_json(done.out));
  }

  /// "status: stderr"
  std::string refusal(const std::string& line) const {
    const process::Captured done = shell(line);
    return std::to_string(done.outcome.status) + ": " + done.err;
  }

  /// Writes and trusts settings. `ptodiag trust` would refuse in shell(), which is a command that ptodiag
  /// runs.
  void use_settings(const std::string& content, const fs::path& folder = {}) const {
    must(cases::trust(scratch / "home", scratch.write(folder / "ptodiag.yaml", content)));
  }

  /// What Tab offers after `ptodiag WORDS`.
  std::string offered(const std::string& words) const {
    return shell("source <(ptodiag completion); COMP_WORDS=(ptodiag " + words +
                 "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _ptodiag 2>&1; printf %s \"${COMPREPLY[*]}\"")
        .out;
  }

  static std::string report_of(const Json& result) {
    return must(read_file(result["report"].get<std::string>()));
  }

  Scratch scratch;
};

}  // namespace ptodiag::test
