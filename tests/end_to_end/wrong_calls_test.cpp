#include "end_to_end/terminal.hpp"

namespace ptodiag::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// Calls as people and models first write them: each works, or says how to put it right.
class FirstTry : public Terminal {
protected:
  /// The result of one tool call to a new server.
  Json served(const std::string& tool, const Json& arguments, const std::string& options = "") const {
    const Json meta = {{"io.modelcontextprotocol/protocolVersion", "2026-07-28"},
                       {"io.modelcontextprotocol/clientCapabilities", Json::object()}};
    const Json request = {{"jsonrpc", "2.0"},
                          {"id", 1},
                          {"method", "tools/call"},
                          {"params", {{"name", tool}, {"arguments", arguments}, {"_meta", meta}}}};
    scratch.write("request", dump_json(request) + "\n");
    return json(
        "rm -f reply; { cat request; until [ -s reply ]; do sleep 0.05; done; } | HOME=$PWD ptodiag serve " +
        options + " >reply; cat reply")["result"];
  }
};

TEST_F(FirstTry, AWrongCallSaysWhatWasMeant) {
  EXPECT_THAT(refusal("ptodiag diagnos run"), AllOf(StartsWith("2: "), HasSubstr("Did you mean diagnose?")));
  EXPECT_THAT(refusal("ptodiag diagnose run --sorce x --lang zh"), HasSubstr("是否想输入 --source"));
  EXPECT_THAT(refusal("ptodiag diagnose python kernel.py"), HasSubstr("ptodiag diagnose -- python"));
  EXPECT_THAT(refusal("ptodiag diagnose run/kernel.py"),
              HasSubstr("ptodiag diagnose -- python run/kernel.py"));
  EXPECT_THAT(refusal("ptodiag diagnose run --profile aicore"),
              HasSubstr("--profile applies only with a command"));
  EXPECT_THAT(refusal("ptodiag diagnose --exit-code 1 -- false"), HasSubstr("is for a recorded run"));
  EXPECT_THAT(refusal("ptodiag diagnose run -- touch ran"), HasSubstr("not both"));
  EXPECT_FALSE(is_file(scratch / "ran"));
  EXPECT_THAT(refusal("ptodiag verify-fix"), AllOf(StartsWith("2: "), HasSubstr("needs a case")));
}

TEST_F(FirstTry, OtherSpellingsWork) {
  EXPECT_THAT(shell("ptodiag --lang zh diagnose run").out, StartsWith("OoOSchedule pass 失败"));
  EXPECT_EQ(json("ptodiag search-logs --pattern RetireOp --json")["total"], 1);
  EXPECT_EQ(json("ptodiag inspect-kernel list last --json")["total"], 0);
  EXPECT_THAT(report_of(json("ptodiag report --exit-code -11 --json")), HasSubstr("| 139 |"));
  EXPECT_EQ(json("ptodiag workflow step pass-error run --json")["next_step"], "classify");
  EXPECT_EQ(json("ptodiag workflow step last --json")["next_step"], "analyze");
  EXPECT_EQ(json("ptodiag diagnose --json -- STATUS=7 bash -c 'exit $STATUS'")["exit_code"], 7);
  EXPECT_EQ(json("ptodiag diagnose --json --shell='exit 3'")["exit_code"], 3);
  EXPECT_THAT(refusal("ptodiag diagnose last --exit-code 0"), HasSubstr("saw it end with status 3"));
}

TEST_F(FirstTry, AWorkflowGivenARecordedRunAndACommandSaysWhichItRead) {
  const std::string line = "ptodiag workflow run pass-error --shell 'cat run/console.txt; exit 1' --json";
  EXPECT_THAT(json(line + " --path run")["notes"], testing::ElementsAre(HasSubstr("was not read")));
  EXPECT_THAT(json(line)["notes"], testing::IsEmpty());
}

TEST_F(FirstTry, AServerTakesBlanksAndAnswersWithToolCalls) {
  const Json result = served("diagnose", {{"path", "~/run"}, {"text", ""}, {"case", ""}, {"exit_code", "1"}});
  EXPECT_THAT(result["content"][0]["text"].get<std::string>(),
              AllOf(HasSubstr("Confidence: "), HasSubstr("Next: search_logs(case=\"2")));
  EXPECT_EQ(served("explain", {{"topic", 507018}})["isError"], false);
}

TEST_F(FirstTry, ASetUpScriptAddedAsTheFixIsUsedAndTheCaseReadsFixed) {
  json("ptodiag diagnose --json --shell 'test -n \"$READY\"'");
  scratch.write("env.sh", "export READY=1");
  use_settings("setup: env.sh");
  EXPECT_EQ(json("ptodiag verify-fix last --json")["result"], "fixed");
  EXPECT_EQ(json("ptodiag status --json")["cases"][0]["state"], "fixed");
  EXPECT_THAT(shell("ptodiag diagnose last").out,
              AllOf(HasSubstr("latest rerun succeeded"), Not(HasSubstr("Next: ptodiag verify-fix"))));
}

TEST_F(FirstTry, ABlankLineEndsEachTableOfTheReport) {
  EXPECT_THAT(report_of(json("ptodiag diagnose run --json")),
              AllOf(HasSubstr("|\n\n## 2."), Not(HasSubstr("|\n#")), Not(HasSubstr("|\n<"))));
}

TEST_F(Terminal, ACheckoutThatIsNotThereIsTracedToItsSetting) {
  use_settings("python: python3\nsource: /nowhere\n");
  EXPECT_THAT(refusal("ptodiag diagnose run"), testing::HasSubstr("ptodiag.yaml:2: "));
}

}  // namespace
}  // namespace ptodiag::test
