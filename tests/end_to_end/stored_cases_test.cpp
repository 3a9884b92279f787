#include "end_to_end/terminal.hpp"

namespace ptodiag::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Terminal, AReportOutlivesItsFilesAndOtherCallsSayTheyAreGone) {
  const Json first = json("ptodiag diagnose run --json");
  fs::remove_all(scratch / "run");
  EXPECT_THAT(report_of(json("ptodiag report last --lang zh --json")),
              AllOf(HasSubstr("原因分析"), HasSubstr("set_vec_tile_shapes(128, 256)")));
  const Json again = json("ptodiag diagnose last --json");
  EXPECT_EQ(again["finding"], first["finding"]);
  EXPECT_THAT(again["notes"][0].get<std::string>(), HasSubstr("has been deleted"));
  EXPECT_THAT(refusal("ptodiag search-logs last"), AllOf(StartsWith("1: "), HasSubstr("has been deleted")));
}

TEST_F(Terminal, ACaseStoredInFormatOneOpensWhole) {
  fs::create_directories(scratch / "home");
  fs::copy(source_root() / "tests/end_to_end/format-1", scratch / "home/cases", fs::copy_options::recursive);
  const std::string id = "20261225-145306-8baaf2c2";
  const Json finding = json("ptodiag diagnose " + id + " --json")["finding"];
  EXPECT_EQ(finding["code"], "F40005");
  EXPECT_EQ(finding["fixes"][0]["edits"][0]["line"], 11);
  EXPECT_THAT(
      report_of(json("ptodiag report " + id + " --lang zh --json")),
      AllOf(HasSubstr("sh fail.sh"), HasSubstr("设置 vector tile"), HasSubstr("Seen on two machines")));
  EXPECT_EQ(json("ptodiag workflow step --case " + id + " --json")["workflow"], "pass-error");
}

// Written by 85c879d under another home folder, with a rerun, a verify-fix, notes and a finished workflow.
TEST_F(Terminal, AReproducedCaseOfFormatOneOpensAfterItsHomeHasMoved) {
  fs::create_directories(scratch / "home");
  fs::copy(source_root() / "tests/end_to_end/format-1", scratch / "home/cases", fs::copy_options::recursive);
  const std::string id = "20261229-234229-1ca8efe5";
  const Json result = json("ptodiag diagnose " + id + " --json");
  EXPECT_EQ(result["finding"]["code"], "F40005");
  EXPECT_THAT(report_of(result),
              AllOf(HasSubstr("Not fixed, the same failure"), HasSubstr("the 950 branch"),
                    HasSubstr("Halve the rows"), HasSubstr("set_vec_tile_shapes(128, 256)")));
  EXPECT_GT(json("ptodiag search-logs " + id + " --json")["total"], 0);
  EXPECT_THAT(shell("ptodiag workflow step --case " + id).out, HasSubstr("has finished"));
}

TEST_F(Terminal, AProjectsRuleGetsTheBuiltInSolversFix) {
  const Json edits = json("ptodiag diagnose run --json")["finding"]["fixes"][0]["edits"];
  scratch.write("r.yaml", "- {id: team-1, match: 'total size', fault: user, solver: vector-overflow}");
  use_settings("rules: [r.yaml]\n");
  EXPECT_FALSE(edits.empty());
  EXPECT_EQ(json("ptodiag diagnose run --json")["finding"]["fixes"][0]["edits"], edits);
}

TEST_F(Terminal, TheIndexIsReusedUntilTheRunWritesMore) {
  const std::string log = "run/logs/debug/plog/pypto-log-4120_20260901093000118.log";
  const std::string whole = scratch.read(log);
  fs::remove(scratch / "run/console.txt");
  scratch.write(log, whole.substr(0, whole.find("[ERROR]")));
  EXPECT_EQ(json("ptodiag collect-logs run --json")["errors"], 0);
  scratch.write(log, whole);
  EXPECT_EQ(json("ptodiag classify-exception last --json")["finding"]["code"], nullptr);
  EXPECT_EQ(json("ptodiag diagnose last --json")["finding"]["code"], "F40005");
}

TEST_F(Terminal, ManyProcessesAndKillsLeaveACaseReadable) {
  const Json first = json("ptodiag diagnose run --json");
  shell(
      "for i in $(seq 24); do timeout -s KILL 0.$(printf %03d $((i * i))) ptodiag diagnose last --exit-code "
      "1 & done; wait");
  EXPECT_EQ(json("ptodiag diagnose last --json")["summary"], first["summary"]);
}

TEST_F(Terminal, AFailedWriteIsAnErrorAndKeepsTheOldReport) {
  const Json first = json("ptodiag diagnose run --json");
  const std::string report = report_of(first);
  EXPECT_THAT(refusal("trap '' XFSZ; ulimit -f 1; ptodiag report last --lang zh"),
              AllOf(StartsWith("1: "), HasSubstr("report.md")));
  EXPECT_EQ(report_of(first), report);
}

TEST_F(Terminal, CasesArePrivateAndALaterFormatIsRefused) {
  const fs::path folder =
      fs::path(json("ptodiag diagnose run --json")["report"].get<std::string>()).parent_path();
  EXPECT_EQ(fs::status(folder).permissions(), fs::perms::owner_all);
  must(write_file(folder / "case.json", R"({"format": 2})"));
  EXPECT_THAT(refusal("ptodiag report last"), HasSubstr("from a later release"));
}

TEST_F(Terminal, CleanRemovesOldCasesAndNothingElse) {
  const std::string old = json("ptodiag diagnose run --json")["case"];
  const std::string recent = json("ptodiag diagnose run --json")["case"];
  scratch.write("home/cases/mine/keep.txt", "x");
  shell("cd home/cases/" + old + "; ln -s ../../../run link; touch -h -d '30 days ago' *");
  EXPECT_THAT(shell("ptodiag clean --dry-run").out, StartsWith("Would remove 1 "));
  EXPECT_TRUE(fs::exists(scratch / "home/cases" / old));
  EXPECT_THAT(shell("ptodiag clean").out, StartsWith("Removed 1 "));
  EXPECT_FALSE(fs::exists(scratch / "home/cases" / old));
  for (const std::string& kept :
       {"home/cases/" + recent, std::string("home/cases/mine/keep.txt"), std::string("run/kernel.py")}) {
    EXPECT_TRUE(fs::exists(scratch / kept)) << kept;
  }
}

TEST_F(Terminal, AnEditedRuleReachesTheNextReport) {
  scratch.write("r.yaml", "- {id: team-1, match: 'total size', summary: 'Ask Ann.'}");
  use_settings("rules: [r.yaml]\n");
  json("ptodiag diagnose run --json");
  scratch.write("r.yaml", "- {id: team-1, match: 'total size', summary: 'Ask Bob.'}");
  use_settings("rules: [r.yaml]\n");
  EXPECT_THAT(json("ptodiag report last --json")["summary"].get<std::string>(), StartsWith("Ask Bob."));
}

}  // namespace
}  // namespace ptodiag::test
