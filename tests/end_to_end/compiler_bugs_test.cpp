// From a wrong value to its pass, and from there to a bug report.
#include "end_to_end/terminal.hpp"
#include "helpers/generated_run.hpp"

#include <fmt/format.h>

namespace ptodiag::test {
namespace {

using testing::HasSubstr;
using testing::Not;

void add_itself(graph::Function& function) {
  graph::Op& add = op_at(function, 202);
  add.inputs[1] = add.inputs[0];
}

class Miscompiled : public Terminal {
protected:
  /// A run in which the verifier gives these verdicts after ExpandFunction, GraphPartition and
  /// CodegenPreproc.
  void record(const std::string& folder, const RunPlan& plan,
              const std::array<const char*, 3>& verdicts) const {
    const fs::path output = scratch / folder / "output/output_20260901_101502_204518_5230_box";
    const graph::Function last = write_run(output, generated_kernel(1), plan);
    std::string log;
    for (std::size_t at = 0;
         const char* pass : {"01_ExpandFunction", "06_GraphPartition", "20_CodegenPreproc"}) {
      const std::string_view verdict = verdicts.at(at++);
      log += fmt::format(
          "[2026-09-01 10:15:03][{}][tid:5230] {}{}_Pass_{} Verify for 1 data view list index 0 result {}\n",
          verdict == "PASS" ? "EVENT" : "ERROR",
          verdict == "PASS" ? "" : "ErrCode: FB4001! Enum: VerifyResultScene::VERIFY_RESULT_MISMATCH ",
          last.name, pass, verdict);
    }
    must(write_file(output / "verify/interpreter.log", log));
  }

  Json finding(const std::string& arguments) const {
    return json("ptodiag diagnose --json " + arguments)["finding"];
  }
};

TEST_F(Miscompiled, ThePassThatChangesWhatAnOutputIsComputedFromIsTheCulprit) {
  record("bad", {.after = {{"DuplicateOp", add_itself}}}, {"PASS", "FAILED", "FAILED"});
  const Json found = finding("bad");
  EXPECT_EQ(found["category"], "precision");
  EXPECT_EQ(found["culprit_pass"], "DuplicateOp");
}

TEST_F(Miscompiled, AnAlarmWithNoDamageBlamesNoPass) {
  for (const char* last : {"PASS", "FAILED"}) {
    record(last, {}, {"PASS", "FAILED", last});
    EXPECT_EQ(finding(last)["culprit_pass"], nullptr) << last;
  }
}

TEST_F(Miscompiled, AGoodRunShowsTheFirstPassThatDiffers) {
  const auto flip = [](graph::Function& function) {
    op_at(function, 201).attributes = {{"precision_type", "1"}};
  };
  record("good", {}, {"PASS", "PASS", "PASS"});
  record("bad", {.after = {{"InferDynShape", flip}}}, {"PASS", "PASS", "FAILED"});
  const Json result = json("ptodiag diagnose bad --baseline good --json");
  EXPECT_EQ(result["finding"]["culprit_pass"], "InferDynShape");
  EXPECT_THAT(report_of(result), HasSubstr("precision_type"));
}

TEST_F(Miscompiled, ARunOfAnotherKernelIsNoBaseline) {
  record("bad", {}, {"PASS", "PASS", "FAILED"});
  graph::Function other = generated_kernel(1);
  op_at(other, 201).opcode = "SQRT";
  write_run(scratch / "other/output/output_20260901_101502_204518_5231_box", other, {});
  const Json result = json("ptodiag diagnose bad --baseline other --json");
  EXPECT_EQ(result["finding"]["culprit_pass"], nullptr);
  EXPECT_THAT(report_of(result), HasSubstr("differ before the first pass"));
}

TEST_F(Terminal, ABundleGivesTheSameFindingElsewhereAndHoldsNoSecret) {
  fs::copy(source_root() / "examples/broken-graph", scratch / "broken", fs::copy_options::recursive);
  scratch.write("broken/console.txt", "export HF_TOKEN=hf_abcdefghijklmnopqrstuvwxyz012345\n");
  const Json here = json("ptodiag diagnose broken --json")["finding"];
  json("ptodiag report last --format bundle --json");
  shell("mv home/cases/*/bundle.tar.gz .; rm -r home broken");
  const Json there = json("ptodiag diagnose bundle.tar.gz --json")["finding"];
  EXPECT_TRUE(here["culprit_pass"].is_string());
  for (const char* field : {"component", "code", "category", "pass", "culprit_pass", "message"}) {
    EXPECT_EQ(there[field], here[field]) << field;
  }
  EXPECT_THAT(shell("tar -xOf bundle.tar.gz").out,
              testing::AllOf(HasSubstr("Steps to reproduce"), Not(HasSubstr("hf_abcdefgh"))));
}

TEST_F(Terminal, VerifyFixTellsGitBisectGoodBadAndSkip) {
  scratch.write("job.sh", "cat run/console.txt; exit 1");
  json("ptodiag diagnose --json -- bash job.sh");
  const auto status = [&](const std::string& job, const std::string& options = "") {
    scratch.write("job.sh", job);
    return shell("ptodiag verify-fix last --bisect " + options).outcome.status;
  };
  EXPECT_EQ(status("echo 'RuntimeError: ErrCode: F21009! another'; exit 1"), 125);
  EXPECT_EQ(status("cat run/console.txt; exit 1"), 1);
  EXPECT_EQ(status("true"), 0);
  EXPECT_EQ(status("cat run/console.txt; exit 1"), 1) << "bisecting goes back and forth";
}

TEST_F(Terminal, KernelsThatAnOldPyptoWritesIntoTheWorkingFolderEndUpInTheCase) {
  scratch.write(
      "config.json",
      R"({"global": {"codegen": {"fixed_output_path": false}}, "debug": {"compile_debug_mode": 0}})");
  scratch.write("tile_fwk_config_schema.json",
                R"({"properties": {"debug": {"properties": {"compile_debug_mode": {"maximum": 1}}}}})");
  scratch.write("p/job.sh",
                "mkdir -p kernel_aicore; touch kernel_aicore/k.cpp; rm -r kernel_aicpu; mkdir kernel_aicpu; "
                "touch kernel_aicpu/c.cpp");
  const std::string reproduce = "cd p; TILEFWK_CONFIG_PATH=../config.json ptodiag reproduce ";
  shell(reproduce + "--profile aicore -- bash job.sh");
  EXPECT_EQ(shell("ls -A p; find home -name '*.cpp' | wc -l").out, "job.sh\n2\n");
  EXPECT_THAT(refusal(reproduce + "--fixed-cce -- bash job.sh"), HasSubstr("has no mode 2"));
}

}  // namespace
}  // namespace ptodiag::test
