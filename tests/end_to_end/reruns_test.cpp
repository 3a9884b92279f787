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

TEST_F(Terminal, ARerunHasTheFirstRunsEnvironmentAndNotTheCallers) {
  scratch.write("job.sh", R"([ -z "$STRICT" -o -n "$SKIP" ] || { cat run/console.txt; exit 1; })");
  json("STRICT=1 ptodiag diagnose --json -- bash job.sh");
  const Json again = must(parse_json(shell("SKIP=1 PYTHONPATH=mine ptodiag verify-fix last --json").out));
  EXPECT_EQ(again["result"], "same");
  EXPECT_THAT(again["notes"].dump(), HasSubstr("Yours differs in PYTHONPATH"));
}

TEST_F(Terminal, AnInheritedSecretIsNeverStoredAndARerunWithoutItProvesNothing) {
  scratch.write("job.sh", R"([ -z "$HF_TOKEN" ] || { echo "RuntimeError: bad $HF_TOKEN"; exit 1; })");
  const std::string secret = "HF_TOKEN=q8Zr4LmW2xVb7NcK ";
  json(secret + "ptodiag diagnose --json -- bash job.sh");
  EXPECT_THAT(shell(secret + "ptodiag verify-fix last").out, HasSubstr("the same failure"));
  EXPECT_THAT(shell("ptodiag verify-fix last").out, AllOf(StartsWith("Not proven"), HasSubstr("HF_TOKEN")));
  EXPECT_EQ(shell("grep -rl q8Zr4LmW2xVb7NcK home").out, "");
}

/// A script that fails while the stand-in for PyPTO that it imports says so.
class TwoInstalls : public Terminal {
protected:
  TwoInstalls() {
    install("first", "0.2.0", "True");
    install("second", "0.2.0", "False");
    scratch.write("k.py", "import pypto\nassert not pypto.BROKEN\n");
    json("PYTHONPATH=$PWD/first:$PWD/second ptodiag diagnose --json -- python3 -B k.py");
  }

  void install(const std::string& site, const std::string& version, const std::string& is_broken) const {
    fs::remove_all(scratch / site);
    scratch.write(site + "/pypto/__init__.py", "BROKEN = " + is_broken);
    scratch.write(site + "/pypto/lib/libtile_fwk_passes.so", "");
    scratch.write(site + "/pypto/lib/configs/tile_fwk_config.json", "{}");
    scratch.write(site + "/pypto-" + version + ".dist-info/METADATA", "Name: pypto\nVersion: " + version);
  }
};

TEST_F(TwoInstalls, APassOnAnotherInstallIsNoFix) {
  fs::remove_all(scratch / "first");
  EXPECT_THAT(shell("ptodiag verify-fix last").out,
              AllOf(StartsWith("Not proven"), HasSubstr("second/pypto")));
}

TEST_F(TwoInstalls, AnUpgradeIsAFixAndIsNamed) {
  install("first", "0.3.0", "False");
  EXPECT_THAT(shell("ptodiag verify-fix last").out,
              AllOf(StartsWith("Fixed"), HasSubstr("pypto was 0.2.0 and is 0.3.0")));
}

TEST_F(TwoInstalls, AnEditToTheCheckoutThatWasNotBuiltIsNamed) {
  const std::string checkout = write_checkout(scratch);
  shell("touch -d '1 hour ago' first/pypto/lib/*.so");
  EXPECT_THAT(shell("ptodiag verify-fix last --source " + checkout).out, HasSubstr("Add --build"));
}

TEST_F(Terminal, ARunThatFillsTheDiskOrMemoryIsStoppedAndWhatItLeftIsDiagnosed) {
  scratch.write("fill.sh",
                R"(while :; do head -c 3000000 /dev/zero >>"$TILE_FWK_OUTPUT_DIR/x"; sleep 0.05; done)");
  const Json filled = json("PTODIAG_DISK_GB=0.01 ptodiag diagnose --json -- bash fill.sh");
  EXPECT_EQ(filled["verdict"], "inconclusive");
  EXPECT_THAT(filled["summary"].get<std::string>(), HasSubstr("PTODIAG_DISK_GB"));

  scratch.write("hog.sh",
                "cat run/console.txt; python3 -c 'import time; x = b\"x\" * 2**28; time.sleep(60)'");
  const Json hogged = json("PTODIAG_MEMORY_GB=0.1 ptodiag diagnose --json -- bash hog.sh");
  EXPECT_EQ(hogged["ending"], "memory-limit");
  EXPECT_THAT(hogged["notes"].dump(), HasSubstr("PTODIAG_MEMORY_GB"));
}

TEST_F(Terminal, APassInSingleCommitModeAloneShowsAMissingSynchronisation) {
  scratch.write("mode", "0");
  scratch.write("bin/msnpureport", R"(#!/bin/bash
[ $2 = --set ] && echo $4 >mode
grep -q 1 mode && echo '| Aic Singlecommit | Enable |' || echo '| Aic Singlecommit | Disable |'
)");
  scratch.write("job.sh",
                "grep -q 1 mode || { echo 'RuntimeError: aicore exception, retcode=507015'; exit 1; }");
  const std::string ptodiag = "chmod +x bin/*; PATH=$PWD/bin:$PATH ptodiag reproduce --diagnose --json ";
  EXPECT_EQ(json(ptodiag + "--single-commit 0 -- bash job.sh")["verdict"], "inconclusive");

  json(ptodiag + "--case last");
  const Json serial = json(ptodiag + "--case last --single-commit 0");
  EXPECT_EQ(serial["verdict"], "failed");
  EXPECT_THAT(serial["summary"].get<std::string>(), HasSubstr("synchronisation"));
}

}  // namespace
}  // namespace ptodiag::test
