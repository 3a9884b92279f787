#include "end_to_end/terminal.hpp"

namespace ptodiag::test {
namespace {

using Completion = Terminal;

TEST_F(Completion, OffersCommandsOptionsAndChoices) {
  EXPECT_EQ(offered("diag"), "diagnose");
  EXPECT_EQ(offered("diagnose --ex"), "--exit-code");
  EXPECT_EQ(offered("report last --lang ''"), "en zh");
  EXPECT_EQ(offered("workflow ru"), "run");
  EXPECT_EQ(offered("install cl"), "claude");
}

TEST_F(Completion, LeavesPathsToTheShell) {
  EXPECT_EQ(offered("diagnose ''"), "");
  EXPECT_EQ(offered("workflow run pass-error ''"), "");
}

TEST_F(Completion, OffersTheCasesThatExistNow) {
  EXPECT_EQ(offered("probe ''"), "last");
  const std::string id = json("ptodiag diagnose run --json")["case"];
  EXPECT_EQ(offered("probe ''"), "last " + id);
  EXPECT_EQ(offered("diagnose --case 2"), id);
  EXPECT_EQ(offered("inspect-kernel list 2"), id);
  EXPECT_EQ(offered("clean --dry-run 2"), id);
  EXPECT_EQ(offered("workflow step l"), "last");
  EXPECT_EQ(offered("diagnose l"), "last");
  scratch.write("log.txt", "");
  EXPECT_EQ(offered("diagnose l"), "") << "the shell then offers the file";
}

TEST_F(Completion, OffersAProjectsWorkflowsAndRunsNothingThatTheyName) {
  scratch.write("team.yaml", "name: 团队-check\nsteps: [{id: e, tool: check_environment}]");
  scratch.write("odd.yaml", "name: $(touch ran)\nsteps: [{id: e, tool: check_environment}]");
  use_settings("workflows: [team.yaml, odd.yaml]\n");
  EXPECT_EQ(offered("workflow run pa"), "pass-error");
  EXPECT_EQ(offered("workflow show 团"), "团队-check");
  EXPECT_EQ(shell("ls ran").out, "");
}

TEST_F(Completion, StaysSilentAboutBrokenSettings) {
  scratch.write("ptodiag.yaml", "workflows: [gone.yaml]\n");
  EXPECT_EQ(offered("workflow run pa"), "pass-error");
}

}  // namespace
}  // namespace ptodiag::test
