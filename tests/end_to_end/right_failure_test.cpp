// Which failure, and whose line, a whole diagnosis reports.
#include "end_to_end/terminal.hpp"
#include "helpers/log_lines.hpp"
#include "helpers/runner_output.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace ptodiag::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST_F(Terminal, EveryFailureIsInTheResultTheReportAndTheTerminal) {
  scratch.write("t/console.txt",
                pytest_output("short", {{"test_a[64]", {"RuntimeError: Errcode: FC0000!\nshapes differ"}},
                                        {"test_b", {"RuntimeError: function nested is not allowed"}, "", 20},
                                        {"test_c", {"KeyError: 'rows'"}, "", 30}}));
  const Json result = json("ptodiag diagnose t --json");
  const Json& findings = result["findings"];
  ASSERT_EQ(findings.size(), 3);
  EXPECT_EQ(findings[0]["tests"], Json::array({"test_ops.py::test_a[64]"}));
  EXPECT_EQ(findings[0]["code"], result["finding"]["code"]);
  EXPECT_EQ(findings[1]["user_line"]["line"], 30);
  EXPECT_EQ(findings[2]["fallout"], true);
  const auto tells_all = AllOf(HasSubstr("shapes differ"), HasSubstr("'rows'"), HasSubstr("Fallout"));
  EXPECT_THAT(report_of(result), tells_all);
  EXPECT_THAT(shell("ptodiag diagnose last").out, tells_all);
}

TEST_F(Terminal, ClassifyingAndDiagnosingAgree) {
  const std::string stray = traceback(
      "pypto.error.PyptoGeneralError: ErrCode: F00003, RuntimeError: Failed to call JIT function "
      "'k'.\n_Map_base::at");
  scratch.write("stray/console.txt", stray);
  scratch.write("masked/console.txt",
                "/o/kernel_aicore/k_aiv.cpp:12:3: error: use of undeclared identifier 'sym_4'\n"
                "make: *** [Makefile:9: /o/kernel_aicore/k_aiv.o] Error 1\n" +
                    stray);
  for (const auto& [folder, code] : {std::pair{"stray", "F00003"}, {"masked", "F63001"}, {"run", "F40005"}}) {
    const Json diagnosed = json(fmt::format("ptodiag diagnose {} --json", folder))["finding"];
    json(fmt::format("ptodiag collect-logs {} --json", folder));
    const Json classified = json("ptodiag classify-exception last --json")["finding"];
    EXPECT_EQ(classified["code"], code);
    for (const char* field : {"component", "code", "category", "pass", "message", "raised_at"}) {
      EXPECT_EQ(classified[field], diagnosed[field]) << folder << " " << field;
    }
  }
}

TEST_F(Terminal, ScriptsOfOneNameAreToldApartByPath) {
  const auto kernel = [](const char* statement) {
    return fmt::format("import pypto\n@pypto.jit\ndef f(x, out):\n    {}\n", statement);
  };
  scratch.write("t/v1/kernel.py", kernel("out[:] = x + first"));
  scratch.write("t/v2/kernel.py", kernel("out[:] = x + second"));
  scratch.write("t/console.txt",
                traceback("RuntimeError: CHECK FAILED: a == b\nlocation: /far/v2/kernel.py:4\nodd"));
  const auto first_line_of_code = [&] {
    return json("ptodiag diagnose t --json")["finding"]["user_code"][0]["code"].get<std::string>();
  };
  EXPECT_THAT(first_line_of_code(), HasSubstr("second"));
  fs::remove(scratch / "t/v2/kernel.py");
  EXPECT_THAT(first_line_of_code(), Not(HasSubstr("first")));
}

TEST_F(Terminal, AKernelThatFailsToCompileIsFoundByTheFileThatPyptoNames) {
  const std::string kernel =
      "import pypto\n@pypto.jit\ndef f(x, out):\n    pypto.set_vec_tile_shapes(*T)\n    out[:] = x + x\n";
  scratch.write("t/ops/add.py", kernel);
  scratch.write("t/ops/other.py", kernel);
  const std::string error =
      "Errcode: FFFFFF!\nRun pass failed., func CompileFunction, file host_machine.cpp, line 179";
  scratch.write(
      "t/console.txt",
      pytest_output(
          "short",
          {{"test_a", {"RuntimeError: " + error}, "INTERNAL BUG /far/ops/add.py:1:0: " + error + "\n\n"}}));
  scratch.write(fs::path("t") / k_log,
                LogText()
                    .starts("ExpandFunction", "TENSOR_loop_5")
                    .pass_error("a.cpp:1", "[A.B]:Tile shape size 1 is not matched the output shape size 2.")
                    .gives_up("ExpandFunction"));
  const Json line = json("ptodiag diagnose t --json")["finding"]["user_code"][0];
  EXPECT_THAT(line["file"].get<std::string>(), testing::EndsWith("ops/add.py"));
  EXPECT_EQ(line["line"], 4);
}

TEST_F(Terminal, TheReasonGivenToSysExitIsShown) {
  scratch.write("t/console.txt", "pypto is ready\nno checkpoint at step 4\n");
  EXPECT_THAT(json("ptodiag diagnose t --exit-code 1 --json")["summary"].get<std::string>(),
              HasSubstr("no checkpoint at step 4"));
}

}  // namespace
}  // namespace ptodiag::test
