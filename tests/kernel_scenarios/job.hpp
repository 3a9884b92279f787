#pragma once

#include "helpers/scratch.hpp"
#include "kernel/fixtures.hpp"
#include "process/run.hpp"
#include "support/json.hpp"

#include <string>
#include <vector>

namespace ptodiag::test {

/// A user's folder, "run", and a toolchain for it. There is no bisheng or NPU here: `bisheng` is a script
/// that drops the CCE options and calls clang, and TileOpImpl.h is a stand-in with the same restrictions.
class Job : public testing::Test {
protected:
  void SetUp() override;

  /// Writes the kernel, with `from` replaced by `to`, and CodeGen's log. Returns the kernel's path.
  fs::path generate(const std::string& from = {}, const std::string& to = {},
                    const std::string& core = "aiv");

  /// Builds the kernel with make, and writes the console as PyPTO leaves it when that fails.
  void build();

  /// The JSON that ptodiag prints; {"error": ...} when it prints none.
  Json ptodiag(std::vector<std::string> arguments);
  /// Runs a tool's action on the job's folder.
  Json call(const std::string& tool, const std::string& action, std::vector<std::string> arguments = {});
  Json diagnose() { return ptodiag({"diagnose", (m_scratch / "run").string()}); }
  Json diagnose(const std::string& console);
  std::string report_of(const Json& result) const {
    return must(read_file(result.at("report").get<std::string>()));
  }

  process::Captured run(std::vector<std::string> argv);

  Scratch m_scratch;
  fs::path m_kernel;
};

MATCHER_P(mentions, text, "") {
  *result_listener << dump_json(arg, 1);
  return contains(dump_json(arg), text);
}

/// "codegen F63001 stack-frame"
std::string triage(const Json& result);

}  // namespace ptodiag::test
