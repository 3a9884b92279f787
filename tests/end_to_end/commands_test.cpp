#include "end_to_end/terminal.hpp"

namespace ptodiag::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST_F(Terminal, DiagnosesTheExampleAndPrintsTheReportsPathLast) {
  const std::string out = shell("ptodiag diagnose run").out;
  EXPECT_THAT(out, AllOf(StartsWith("Failed in pass OoOSchedule: F40005"), HasSubstr("kernel.py:11"),
                         HasSubstr("set_vec_tile_shapes(64, 256)")));
  EXPECT_THAT(std::string(split_lines(out).back()),
              AllOf(StartsWith("Report: /"), testing::EndsWith("report.md")));
}

TEST_F(Terminal, NamesThePassThatBrokeTheGraphAndDrawsIt) {
  const Json result =
      json("ptodiag diagnose --json " + shell_line({source_root() / "examples/broken-graph"}));
  EXPECT_EQ(result["finding"]["pass"], "ProcessAtomic");
  EXPECT_EQ(result["finding"]["culprit_pass"], "RemoveRedundantOp");
  EXPECT_THAT(report_of(result), HasSubstr("```mermaid"));
  EXPECT_THAT(report_of(json("ptodiag report last --format html --json")),
              AllOf(HasSubstr("<svg"), HasSubstr("culprit\">RemoveRedundantOp")));
}

TEST_F(Terminal, FollowsTheLocaleUnlessToldOtherwise) {
  EXPECT_THAT(report_of(json("LC_ALL= LC_MESSAGES= LANG=zh_CN.UTF-8 ptodiag diagnose run --json")),
              HasSubstr("## 1. 基本信息"));
  EXPECT_THAT(shell("LC_ALL= LC_MESSAGES= LANG=zh_CN.UTF-8 ptodiag diagnose run --lang en").out,
              StartsWith("Failed"));
}

TEST_F(Terminal, TheStepsGiveWhatDiagnoseGives) {
  const std::string id = json("ptodiag collect-logs run --json")["case"];
  EXPECT_EQ(json("ptodiag classify-exception --json " + id)["finding"]["code"], "F40005");
  const Json analysis = json("ptodiag analyze --json " + id);
  EXPECT_EQ(json("ptodiag report --json " + id)["checks"]["format"], "passed");
  EXPECT_EQ(analysis["finding"], json("ptodiag diagnose run --json")["finding"]);
}

TEST_F(Terminal, AWorkflowIsResumedOneStepAtATime) {
  EXPECT_THAT(shell("ptodiag workflow list").out, HasSubstr("pass-error"));
  EXPECT_THAT(shell("ptodiag workflow step pass-error --path run").out,
              AllOf(HasSubstr("ok      logs-found"), HasSubstr("Next: ptodiag workflow step --case")));
  EXPECT_EQ(json("ptodiag workflow step --case last --json")["next_step"], "analyze");
  const Json rest = json("ptodiag workflow run --case last --json");
  EXPECT_EQ(rest["next_step"], nullptr);
  EXPECT_THAT(report_of(rest), HasSubstr("F40005"));
}

TEST_F(Terminal, AGapSendsTheWorkflowBackAndTheReportSaysSo) {
  const Json result =
      json("printf 'RuntimeError: Errcode: FFFFFF!\\nRun pass failed.' | ptodiag diagnose - --json");
  EXPECT_THAT(report_of(result), AllOf(HasSubstr("### Steps repeated"), HasSubstr("Ran collect_logs again")));
  EXPECT_FALSE(result["missing"].empty());
}

TEST_F(Terminal, AProjectsOwnRulesAndWorkflowsAreUsed) {
  scratch.write("r.yaml", "- {id: team-1, match: 'total size .(?P<n>\\d+)', summary: 'Ask us about {n}.'}");
  scratch.write("w.yaml", "name: team\nrule_prefixes: [team-]\nsteps: [{id: r, tool: report}]");
  use_settings("rules: [r.yaml]\nworkflows: [w.yaml]\n");
  const Json result = json("ptodiag diagnose run --json");
  EXPECT_THAT(result["summary"].get<std::string>(), StartsWith("Ask us about 262144."));
  EXPECT_EQ(result["workflow"], "team");

  scratch.write("w.yaml", "name: team\nsteps:\n  - {id: r, tool: reprot}");
  use_settings("workflows: [w.yaml]\n");
  EXPECT_THAT(refusal("ptodiag diagnose run"),
              AllOf(StartsWith("2: "), HasSubstr("w.yaml:3: there is no tool")));
}

TEST_F(Terminal, SearchPagesThroughEveryMatchOnce) {
  json("ptodiag collect-logs run --json");
  const Json first = json("ptodiag search-logs last --limit 5 --json");
  EXPECT_EQ(first["next"][0]["arguments"]["offset"], 5);
  const Json rest = json("ptodiag search-logs last --offset 5 --json");
  EXPECT_EQ(rest["total"], first["matches"].size() + rest["matches"].size());
  EXPECT_NE(rest["matches"][0]["at"], first["matches"][4]["at"]);
  EXPECT_THAT(shell("ptodiag search-logs last --pattern RetireOp --context 1").out,
              HasSubstr("bufRefCount cannot find"));
}

TEST_F(Terminal, ACallersCitationsAreQuotedOrRejected) {
  json("ptodiag diagnose run --json");
  const Json result = json(
      "ptodiag report last --json --analysis mine --evidence kernel.py:12 --evidence kernel.py:999 --fixes "
      "'use 32 rows'");
  EXPECT_THAT(result["checks"]["evidence-chain"].get<std::string>(),
              AllOf(HasSubstr("kernel.py:999"), Not(HasSubstr("kernel.py:12"))));
  EXPECT_THAT(report_of(json("ptodiag report last --format html --json")), HasSubstr("use 32 rows"));
}

TEST_F(Terminal, RunsACommandAndDiagnosesWhatATimeoutLeft) {
  scratch.write("hang.sh",
                "mkdir -p $ASCEND_PROCESS_LOG_PATH; head -n 4 run/logs/*/*/*.log > "
                "$ASCEND_PROCESS_LOG_PATH/pypto-log-1_20260901093000118.log; sleep 60");
  const Json result = json("ptodiag diagnose --json --timeout 3 -- bash hang.sh");
  EXPECT_EQ(result["finding"]["category"], "timeout");
  EXPECT_EQ(result["finding"]["pass"], "OoOSchedule");
  EXPECT_EQ(result["finding"]["culprit_pass"], nullptr);
  EXPECT_THAT(json("ptodiag diagnose --json -- true")["summary"].get<std::string>(),
              HasSubstr("did not reproduce"));
}

TEST_F(Terminal, CtrlCEndsTheCommandAndStillDiagnoses) {
  scratch.write("hang.sh", "cat run/console.txt; touch started; sleep 60");
  const Json result = json(
      "ptodiag diagnose --json -- bash hang.sh & until [ -e started ]; do sleep 0.05; done; kill -INT $!; "
      "wait $!");
  EXPECT_EQ(result["finding"]["code"], "F40005");
}

TEST_F(Terminal, WrongCallsAndUnusableInputExitWithTwoAndLeaveNoCase) {
  scratch.write("list.txt", "milk\n");
  EXPECT_THAT(refusal("ptodiag diagnose nowhere"),
              AllOf(StartsWith("2: "), HasSubstr("nowhere: No such file")));
  EXPECT_THAT(refusal("ptodiag diagnose list.txt"),
              AllOf(StartsWith("2: "), HasSubstr("does not look like")));
  EXPECT_THAT(refusal("ptodiag diagnose - </dev/null"), AllOf(StartsWith("2: "), HasSubstr("empty")));
  EXPECT_THAT(refusal("ptodiag diagnose"), AllOf(StartsWith("2: "), HasSubstr("Name what to look at")));
  EXPECT_THAT(refusal("ptodiag diagnose run --exit-code x"),
              AllOf(StartsWith("2: "), HasSubstr("whole number")));
  EXPECT_THAT(refusal("ptodiag analyze ../../etc-none"), AllOf(StartsWith("2: "), HasSubstr("no case")));
  EXPECT_THAT(refusal("ptodiag diagnose run --source run"), StartsWith("2: "));
  EXPECT_THAT(refusal("ptodiag frobnicate"), StartsWith("2: "));
  EXPECT_TRUE(list_folder(scratch / "home/cases").empty());
}

TEST_F(Terminal, AResultStaysSmallWhateverTheLogHolds) {
  scratch.write("big.txt",
                "RuntimeError: ErrCode: F21009! " + replace_all(std::string(9000, 'x'), "x", "\"算\n"));
  EXPECT_LE(dump_json(json("ptodiag diagnose big.txt --json")).size(), 8192);
  EXPECT_LE(shell("ptodiag search-logs last --level debug --limit 9000 --context 10").out.size(), 8192);
}

TEST_F(Terminal, ASecretIsHiddenEvenWhereALongMessageIsCut) {
  std::string words;
  for (int i = 0; i < 60; ++i) {
    words += "zq" + std::string(48, 'x');
  }
  scratch.write("log.txt", "RuntimeError: ErrCode: F21009! " + words + "\n");
  const std::string out = shell("export MY_TOKEN=" + words.substr(0, 50) +
                                "; ptodiag diagnose log.txt --json | grep '^    .message'; ptodiag diagnose "
                                "last | grep ^Error; ptodiag search-logs last --pattern F21009")
                              .out;
  EXPECT_THAT(out, AllOf(HasSubstr("<redacted>"), Not(HasSubstr("zq"))));
}

TEST_F(Terminal, ATimeoutBoundsACallThatRunsNoCommand) {
  scratch.write("env.sh", "sleep 20");
  scratch.write("w.yaml", "name: team\nsteps: [{id: e, tool: check_environment}]");
  use_settings("setup: env.sh\nworkflows: [w.yaml]\n");
  EXPECT_THAT(refusal("ptodiag workflow run team run --timeout 1"), HasSubstr("as --timeout asked"));
}

}  // namespace
}  // namespace ptodiag::test
