#include "logs/run_files.hpp"

#include "helpers/log_lines.hpp"
#include "helpers/scratch.hpp"
#include "logs/digest.hpp"

#include <chrono>

namespace ptodiag::logs {
namespace {

using namespace std::chrono_literals;
using test::k_log;
using test::LogText;
using test::must;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class FindRun : public testing::Test {
protected:
  RunFiles with_console(std::string_view text, std::chrono::minutes later,
                        const fs::path& input = ".") const {
    const fs::path log = scratch.write(k_log, LogText().starts("A").gives_up("A"));
    fs::last_write_time(scratch.write("console.txt", text), fs::last_write_time(log) + later);
    return must(find_run(scratch / input));
  }

  test::Scratch scratch;
};

TEST_F(FindRun, ANamedLogIsTakenWithoutTheJobThatOverlappedIt) {
  const fs::path first =
      scratch.write("pypto-log-100_20260316100200000.log", LogText(100).runs("A").runs("B"));
  scratch.write("pypto-log-200_20260316100200001.log", LogText(200).runs("A"));
  scratch.write("output/output_20260316_100200_001000_101/x.json", "");
  scratch.write("console.txt", "of either job");
  EXPECT_THAT(must(find_run(scratch.path())).pids, testing::UnorderedElementsAre(100, 101, 200));
  const RunFiles files = must(find_run(first));
  EXPECT_THAT(files.pids, ElementsAre(100, 101)) << "a forked child has no log of its own";
  EXPECT_THAT(files.consoles, IsEmpty());
  EXPECT_THAT(files.older_runs, ElementsAre(HasSubstr("pid 200"), "console.txt"));
}

TEST_F(FindRun, ACommandsFolderHoldsEveryProgramThatItRan) {
  scratch.write("pypto-log-100_20260316100200000.log", LogText(100).runs("A"));
  scratch.write("pypto-log-200_20260316100500000.log", LogText(200, "2026-03-16 10:05").runs("A"));
  EXPECT_THAT(must(find_run(scratch.path())).pids, ElementsAre(200));
  EXPECT_THAT(must(find_run_of_command(scratch.path())).pids, ElementsAre(100, 200));
}

TEST_F(FindRun, OldLogsBesideANewerConsoleArePassedOver) {
  const RunFiles files = with_console("done\n", 10min);
  EXPECT_THAT(files.logs, IsEmpty());
  EXPECT_THAT(files.older_runs, ElementsAre(HasSubstr("pid 100")));
  EXPECT_THAT(with_console("RuntimeError: Errcode: F21004!\n", 24h).logs, IsEmpty());
  EXPECT_EQ(must(find_run_of_command(scratch.path())).logs.size(), 1);

  const RunFiles named = with_console("done\n", 10min, k_log);
  EXPECT_EQ(named.logs.size(), 1);
  EXPECT_THAT(named.consoles, IsEmpty());
}

TEST_F(FindRun, ALaterConsoleThatBelongsToTheLogsKeepsThem) {
  EXPECT_EQ(with_console("done\n", 1min).logs.size(), 1);
  EXPECT_EQ(with_console("KeyboardInterrupt\n", 40min).logs.size(), 1);
  EXPECT_EQ(with_console(LogText(100).runs("A"), 24h).logs.size(), 1);
}

TEST_F(FindRun, TheVerifiersLogsAreReadInBothFormats) {
  const std::string output = "output/output_20260316_100200_001000_100/";
  const std::string result = " Verify for 1 data view list index 0 result ";
  scratch.write(output + "verify/interpreter.log",
                "[2026-03-16 10:02:01][EVENT][tid:7] tensor_graph" + result + "PASS\n" +
                    "[2026-03-16 10:02:01][ERROR][tid:7] ErrCode: FB4001! Enum: "
                    "VerifyResultScene::VERIFY_RESULT_MISMATCH f_Pass_04_SplitK" +
                    result + "FAILED\n");
  scratch.write(output + "verify_20260316_100201_5/verify_exception.log",
                "tensor_graph" + result + "FAILED\n");
  const Digest found = must(digest(must(find_run(scratch.path())), Context()));
  ASSERT_EQ(found.errors.size(), 2);
  EXPECT_EQ(found.errors[0].record.code + " " + found.errors[0].record.message,
            "FB4001 f_Pass_04_SplitK" + result + "FAILED");
  EXPECT_EQ(found.errors[1].record.code + " " + found.errors[1].record.message,
            "FB4001 tensor_graph" + result + "FAILED");
  EXPECT_THAT(found.console_tail, IsEmpty());
}

}  // namespace
}  // namespace ptodiag::logs
