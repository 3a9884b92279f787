#include "end_to_end/terminal.hpp"

#include <gmock/gmock.h>

namespace ptodiag::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

/// A project that fails until ROWS, in another file, is at most 32.
class Project : public Terminal {
protected:
  Project() {
    scratch.write("p/tiles.py", k_tiles);
    scratch.write("p/run.py", "import tiles\nif tiles.ROWS > 32:\n    raise ValueError('too large')\n");
  }

  Json fix(const std::string& arguments) const {
    return must(parse_json(shell("cd p; PYTHONDONTWRITEBYTECODE=1 ptodiag fix --json " + arguments).out));
  }

  static constexpr const char* k_tiles = "# 分块\r\nROWS = 64\r\n";
  static constexpr const char* k_mended = "# 分块\r\nROWS = 32\r\n";
  static constexpr const char* k_candidates = "--try 'tiles.py:2: ROWS = 48' --try 'tiles.py:2: ROWS = 32' ";
  const std::string search = std::string(k_candidates) + "-- python3 run.py";
};

TEST_F(Project, AProvenFixIsAPatchAndTouchesNothing) {
  const Json result = fix(search);
  EXPECT_EQ(result["result"], "proven");
  EXPECT_EQ(result["trials"][0]["outcome"], "fails");
  EXPECT_EQ(result["trials"][1]["outcome"], "passes");
  EXPECT_EQ(result["finding"]["fixes"][0]["edits"], result["edits"]);
  EXPECT_THAT(report_of(result), AllOf(HasSubstr("+ROWS = 32"), HasSubstr("Proven:")));
  EXPECT_EQ(scratch.read("p/tiles.py"), k_tiles);
  EXPECT_EQ(shell("ls -A p; ls -A home/cases/*/runs").out, "run.py\ntiles.py\n1\n2\n");
  EXPECT_EQ(json("cd p; ptodiag status --json")["cases"][0]["state"], "diagnosed");

  shell("cd p; git apply " + result["patch"].get<std::string>());
  EXPECT_EQ(scratch.read("p/tiles.py"), k_mended);
}

TEST_F(Project, ApplyWritesWhatWasShownWithoutRunningAgain) {
  fix(search);
  EXPECT_EQ(fix("last --apply")["applied"], true);
  EXPECT_EQ(scratch.read("p/tiles.py"), k_mended);
  EXPECT_EQ(shell("ls home/cases/*/runs").out, "1\n2\n");
  EXPECT_EQ(json("cd p; ptodiag status --json")["cases"][0]["state"], "fixed");
  EXPECT_THAT(refusal("cd p; ptodiag fix last --apply"), HasSubstr("applied already"));
}

TEST_F(Project, ApplyLeavesAFileThatHasChangedMeanwhile) {
  fix(search);
  const std::string mine = std::string(k_tiles) + "COLUMNS = 8\r\n";
  scratch.write("p/tiles.py", mine);
  EXPECT_THAT(refusal("cd p; ptodiag fix last --apply"), AllOf(StartsWith("1: "), HasSubstr("has changed")));
  EXPECT_EQ(scratch.read("p/tiles.py"), mine);
}

TEST_F(Project, WithoutAProofNothingIsApplied) {
  for (const char* arguments :
       {"--try 'tiles.py:2: ROWS = 48' -- python3 run.py", "-- python3 run.py",
        "--try 'run.py:3: pass' -- python3 run.py", "--try 'tiles.py:2: ROWS = 32' -- python3 -E run.py"}) {
    EXPECT_EQ(fix(std::string("--apply ") + arguments)["result"], "none") << arguments;
    EXPECT_EQ(scratch.read("p/tiles.py"), k_tiles);
  }
  EXPECT_EQ(shell("cd p; ptodiag fix last").outcome.status, 1);
}

TEST_F(Project, OfSeveralCandidatesThatPassNoneIsAppliedUnseen) {
  const Json result = fix("--apply --try 'tiles.py:2: ROWS = 16' " + search);
  EXPECT_EQ(result["result"], "proven");
  EXPECT_EQ(result["applied"], false);
  EXPECT_EQ(scratch.read("p/tiles.py"), k_tiles);
}

TEST_F(Project, ATrialThatHangsIsEnded) {
  const Json result = fix("--timeout 3 --try 'tiles.py:2: import time; time.sleep(99)' " + search);
  EXPECT_EQ(result["result"], "proven");
  EXPECT_NE(result["trials"][0]["outcome"], "passes");
}

TEST_F(Project, ItNeedsACommandThatFails) {
  EXPECT_THAT(refusal("ptodiag fix"), AllOf(StartsWith("2: "), HasSubstr("fix -- COMMAND")));
  EXPECT_THAT(refusal("ptodiag diagnose run; ptodiag fix last"), HasSubstr("recorded run"));
  EXPECT_THAT(shell("ptodiag fix -- true").out, HasSubstr("nothing to fix"));
}

TEST_F(Terminal, VerifyFixIsNotFooledBySkippingOrCatching) {
  const auto after = [&](const std::string& failing, const std::string& now) {
    scratch.write("t.py", failing);
    json("ptodiag diagnose --json -- python3 -B t.py");
    scratch.write("t.py", now);
    const Json result = must(parse_json(shell("ptodiag verify-fix last --json").out))["result"];
    EXPECT_EQ(json("ptodiag status --json")["cases"][0]["state"] == "fixed", result == "fixed");
    return result;
  };
  const auto test = [](const std::string& body) {
    return "import unittest\nclass T(unittest.TestCase):\n  def test_a(self): " + body +
           "\nunittest.main()\n";
  };
  EXPECT_EQ(after(test("1 / 0"), test("1 / 1")), "fixed");
  EXPECT_EQ(after(test("1 / 0"), test("self.skipTest('later')")), "unproven");

  const std::string logs =
      "import os, shutil\nshutil.copytree('run/logs', os.environ['ASCEND_PROCESS_LOG_PATH'], "
      "dirs_exist_ok=True)\n";
  EXPECT_EQ(after(logs + "exit(1)\n", logs), "same");
}

}  // namespace
}  // namespace ptodiag::test
