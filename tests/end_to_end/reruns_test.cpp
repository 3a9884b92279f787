#include "end_to_end/terminal.hpp"
#include "helpers/made_up_checkout.hpp"

namespace ptodiag::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// A case whose command is job.sh, which at first fails as the example does.
class FailingJob : public Terminal {
protected:
  FailingJob() {
    scratch.write("job.sh", "cat run/console.txt; exit 1");
    id = json("ptodiag diagnose --json -- bash job.sh")["case"];
  }

  std::string stored(const std::string& file) const { return scratch.read("home/cases/" + id + "/" + file); }

  std::string id;
};

TEST_F(FailingJob, ACallersAnalysisStaysWithItsFailure) {
  json("ptodiag report last --format html --analysis 'my own theory' --json");
  json("ptodiag reproduce --case last --diagnose --json");
  EXPECT_THAT(stored("report.md"), HasSubstr("my own theory"));

  scratch.write("job.sh", "echo 'RuntimeError: ErrCode: F21009! another'; exit 1");
  shell("ptodiag verify-fix last");
  for (const char* file : {"report.md", "report.html"}) {
    EXPECT_THAT(stored(file), AllOf(HasSubstr("ErrCode: F21009"), Not(HasSubstr("my own theory")))) << file;
  }
}

TEST_F(FailingJob, StatusDropsTheVerdictOfAnEarlierRun) {
  scratch.write("job.sh", "true");
  json("ptodiag reproduce --case last --json");
  const Json entry = json("ptodiag status --json")["cases"][0];
  EXPECT_EQ(entry["state"], "undiagnosed");
  EXPECT_EQ(entry["verdict"], nullptr);
}

TEST_F(FailingJob, AnotherRunLeavesTheIndexOfTheSubjectAlone) {
  const std::string before = stored("evidence.json");
  fs::remove_all(scratch / "home/cases" / id / "runs/1/console.txt");
  EXPECT_THAT(shell("ptodiag verify-fix last").out, HasSubstr("the same failure"));
  EXPECT_EQ(stored("evidence.json"), before);
}

TEST_F(FailingJob, ACaseIsRunningWhileItBuilds) {
  scratch.write("build.sh", "ptodiag status; ptodiag clean last; ptodiag clean --older-than 0");
  shell("ptodiag verify-fix last --build-command 'bash build.sh >seen.txt 2>&1'");
  EXPECT_THAT(scratch.read("seen.txt"),
              AllOf(HasSubstr("being built"), HasSubstr("in progress"), HasSubstr("Removed 0 ")));
}

TEST_F(FailingJob, CleanRemovesANamedCaseWhateverItsAge) {
  const Json other = json("ptodiag diagnose run --json")["case"];
  EXPECT_THAT(shell("ptodiag clean " + id).out, StartsWith("Removed 1 "));
  EXPECT_THAT(refusal("ptodiag clean ''"), StartsWith("2: "));
  const Json status = json("ptodiag status --json");
  EXPECT_EQ(status["total"], 1);
  EXPECT_EQ(status["cases"][0]["case"], other);
}

/// A checkout in which aicore_print can switch printing on.
class PrintSetup : public Terminal {
protected:
  void build_with(const std::string& line) const {
    const fs::path root = write_checkout(scratch);
    must(write_file(root / "framework/src/interface/machine/device/tilefwk/aicore_print_base.h",
                    "#define ENABLE_AICORE_PRINT 0\n"));
    use_settings("source: " + root.string() + "\nbuild: " + line + "\n");
  }
};

TEST_F(PrintSetup, ATimeoutStillTellsOfTheEditAndLeavesNoCase) {
  build_with("sleep 60");
  EXPECT_THAT(refusal("ptodiag aicore-print setup --timeout 1"),
              AllOf(HasSubstr("as --timeout asked"), HasSubstr("Printing is still on")));
  EXPECT_TRUE(list_folder(scratch / "home/cases").empty());
}

TEST_F(PrintSetup, HoldsTheCheckoutWhileItBuilds) {
  json("ptodiag reproduce --json -- false");
  build_with("cd " + scratch.path().string() +
             "; ptodiag verify-fix last --build-command true 2>second.txt; true");
  json("ptodiag aicore-print setup --json");
  EXPECT_THAT(scratch.read("second.txt"), HasSubstr("Another ptodiag call"));
}

}  // namespace
}  // namespace ptodiag::test
