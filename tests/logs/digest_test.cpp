#include "logs/digest.hpp"

#include "helpers/log_lines.hpp"
#include "helpers/scratch.hpp"
#include "logs/scan.hpp"
#include "logs/search.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <atomic>
#include <fstream>
#include <thread>

namespace ptodiag::logs {
namespace {

using test::error_of;
using test::k_log;
using test::LogText;
using test::must;
using testing::ElementsAre;
using testing::HasSubstr;

class Logs : public testing::Test {
protected:
  Digest read() { return must(digest(must(find_run(scratch.path())), context)); }

  Record only_error(std::string_view console) {
    scratch.write("console.txt", console);
    const Digest found = read();
    EXPECT_EQ(found.errors.size(), 1);
    return found.errors.at(0).record;
  }

  std::vector<int> lines_matching(const Query& query) {
    std::vector<int> lines;
    must(search(
        must(find_run(scratch.path())), query,
        [&](const Hit& hit) { return lines.push_back(hit.place.line), true; }, context));
    return lines;
  }

  test::Scratch scratch;
  Context context;
};

TEST_F(Logs, ReadsEveryFieldOfAPassError) {
  scratch.write(k_log, LogText()
                           .starts("OoOSchedule")
                           .pass_error("schedule_ooo.cpp:594", "[AddAlloc.Tensor]:SUB[7] is missing Alloc."));
  const Incident error = read().errors.at(0);
  EXPECT_EQ(error.record.site, (Place{"schedule_ooo.cpp", 594}));
  EXPECT_EQ(error.record.code + " " + error.record.code_name, "F4FFFF InternalError::PASS_INNER_ERROR");
  EXPECT_EQ(error.record.module + " " + error.record.tag, "PASS AddAlloc.Tensor");
  EXPECT_EQ(error.record.message, "SUB[7] is missing Alloc.");
  EXPECT_EQ(error.record.found_at.line, 2);
  EXPECT_EQ(error.pass->pass + " " + error.pass->function, "OoOSchedule f_hiddenfunc_5");
}

TEST_F(Logs, RejoinsASplitAssertionWhereverItIsCut) {
  for (std::size_t padding = 0; padding < 90; ++padding) {
    const std::string message = "bad " + std::string(padding, 'x') + "!";
    scratch.write(k_log, LogText().assertion("F21009! Enum: FeError::CYCLE\n" + message,
                                             "Sort, file function.cpp, line 13", 40));
    const Digest found = read();
    ASSERT_EQ(found.errors.size(), 1) << padding;
    ASSERT_EQ(found.errors[0].record.message, message);
    ASSERT_EQ(found.errors[0].record.site, (Place{"function.cpp", 13}));
    ASSERT_EQ(found.errors[0].record.backtrace.size(), 40) << padding;
  }
}

TEST_F(Logs, KeepsThreadsApartAndLooksIntoTheRotatedFile) {
  scratch.write(k_log, LogText(7).starts("AutoCast", "a").str() + LogText(8).starts("InsertSync", "b").str());
  scratch.write("logs/debug/plog/pypto-log-100_20260316100200002.log",
                LogText(7).pass_error("x.cpp:1", "[X.Y]:bad"));
  EXPECT_EQ(read().errors.at(0).pass->pass, "AutoCast");
}

TEST_F(Logs, NumbersLinesRightAcrossBuffersAndOverlongLines) {
  LogText log;
  for (int i = 0; i < 9000; ++i) {
    log.line("DEBUG", "[a.cpp:1][PASS]:" + std::string(i == 10 ? 600'000 : 70, 'x'));
  }
  scratch.write(k_log, log.starts("AutoCast").line("ERROR", "[a.cpp:2][PASS]:late"));
  const Incident error = read().errors.at(0);
  EXPECT_EQ(error.record.found_at.line, 9002);
  EXPECT_EQ(error.pass->record.found_at.line, 9001);
}

TEST_F(Logs, CountsAFloodAndKeepsBothItsEnds) {
  LogText log;
  for (int i = 0; i < 5000; ++i) {
    log.line("ERROR", fmt::format("[a.cpp:2][PASS]:tensor {} is bad", i));
  }
  scratch.write(k_log, log);
  const Digest found = read();
  EXPECT_EQ(found.error_count, 5000);
  ASSERT_EQ(found.errors.size(), 4);
  EXPECT_EQ(found.errors.front().record.message, "tensor 0 is bad");
  EXPECT_EQ(found.errors.back().record.message, "tensor 4999 is bad");
  EXPECT_EQ(found.errors.back().record.count, 4997);
}

TEST_F(Logs, KeepsTheLastErrorAfterAnyNumberOfDifferentOnes) {
  std::string console;
  for (std::size_t i = 0; i < 700; ++i) {
    console += "[WARNING] " + std::string(i, 'x') + "\n";
  }
  scratch.write("console.txt", console + test::traceback("KeyError: 'fatal'"));
  const Digest found = read();
  EXPECT_EQ(found.errors.size(), 500);
  EXPECT_EQ(found.errors.back().record.message, "'fatal'");
}

TEST_F(Logs, KeepsAnErrorThatFollowsPagesOfWarningsInOneRecord) {
  std::string warnings;
  for (int i = 0; i < 400; ++i) {
    warnings += "k.cpp:1:1: warning: unused variable\n";
  }
  scratch.write(k_log, LogText().line("ERROR", "[a.cpp:2][CODEGEN]:" + warnings +
                                                   "k.cpp:9:1: error: undeclared\n" + warnings));
  const Record error = read().errors.at(0).record;
  EXPECT_THAT(error.message, HasSubstr("error: undeclared"));
  EXPECT_LE(error.text.size(), 6000);
}

TEST_F(Logs, DropsThePartOfAnAssertionWhoseStartGrepTookOut) {
  const std::string whole =
      LogText().assertion("F21009! Enum: FeError::CYCLE\nbad", "Sort, file f.cpp, line 13", 40).str();
  std::string grepped;
  for (const std::string_view line : split_lines(whole)) {
    grepped += line.starts_with("[ERROR]") ? std::string(line) + "\n" : "";
  }
  ASSERT_GT(split_lines(grepped).size(), 1);
  EXPECT_EQ(only_error(grepped).code, "F21009");
}

TEST_F(Logs, KeepsARecordThatWasLoggedInTheMiddleOfATraceback) {
  scratch.write("console.txt", "Traceback (most recent call last):\n" +
                                   LogText().pass_error("a.cpp:1", "[A.B]:bad").str() +
                                   "  File \"k.py\", line 3, in f\nKeyError: 'k'\n");
  const Digest found = read();
  ASSERT_EQ(found.errors.size(), 2);
  EXPECT_EQ(found.errors[1].record.traceback.at(0).place.line, 3);
  EXPECT_EQ(found.errors[0].record.found_at.line, 2);
}

TEST_F(Logs, TakesNoPartOfAnExceptionForAPrefix) {
  for (const std::string message : {"last log: [ERROR] PYPTO(12):2026-03-16 10:02:00.000 [a.cpp:1]:bad",
                                    "build failed:\n  make: *** [k.o] Error 1\n  k.cpp:2:7: error: bad"}) {
    EXPECT_EQ(only_error(test::traceback("RuntimeError: " + message)).message, message);
  }
}

TEST_F(Logs, ReadsATracebackWhoseFirstLineAloneHasALabel) {
  const std::string frames = "Traceback (most recent call last):\n    File \"k.py\", line 3, in f\n";
  EXPECT_EQ(only_error("  traceback : " + frames + "  KeyError: 'k'\n").exception, "KeyError");
  EXPECT_EQ(only_error("(Worker pid=12) " + frames + "KeyError: 'k'\n").traceback.size(), 1);
}

TEST_F(Logs, LearnsAPrefixFromTheParsersDiagnostic) {
  for (const std::string prefix : {"E   ", "node-1: "}) {
    const Record error = only_error(prefix + "ERROR /srv/k.py:48:15: RuntimeError: Errcode: FC4001!\n" +
                                    prefix + "unaligned\n");
    EXPECT_EQ(error.code + " " + error.message, "FC4001 unaligned") << prefix;
  }
}

TEST_F(Logs, KeepsShortRecordsOfOneSiteApart) {
  scratch.write(k_log, LogText().pass_error("a.cpp:1", "[A.B]:bad").line("ERROR", "[a.cpp:1][PASS]:more"));
  EXPECT_EQ(read().errors.at(1).record.message, "more");
}

TEST_F(Logs, SurvivesALogThatIsRewrittenWhileItIsRead) {
  LogText log;
  for (int i = 0; i < 3000; ++i) {
    log.runs("AutoCast");
  }
  const fs::path file = scratch.write(k_log, log.pass_error("a.cpp:1", "[A.B]:bad"));
  const RunFiles files = must(find_run(file));
  const std::jthread rotator([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      std::ofstream(file, std::ios::trunc) << log.str();
    }
  });
  for (int round = 0; round < 30; ++round) {
    EXPECT_LE(must(digest(files, context)).error_count, 1);
  }
}

TEST_F(Logs, ReadsTheOldestFormat) {
  const Record error =
      only_error("2026-01-19 08:35:14.220 E | [NBufferMerge][Config][ERROR]: key -3 is incorrect\n");
  EXPECT_EQ(error.tag, "NBufferMerge.Config");
  EXPECT_EQ(error.message, "key -3 is incorrect");
}

TEST_F(Logs, ReadsAnExceptionWithTheUsersFrameAfterItsMessage) {
  const Record error = only_error(test::traceback(
      "pypto.error.FeError: CHECK FAILED: ErrCode: F0000C! Enum: ExternalError::INVALID_TILE\nInvalid tile\n"
      "<function matmul at 0x7f51>\n  File \"/srv/kernel.py\", line 12, in \n    y = pypto.matmul(x, w)"));
  EXPECT_EQ(error.code + " " + error.message, "F0000C Invalid tile");
  EXPECT_EQ(error.traceback.back().place.line, 12);
  EXPECT_EQ(error.traceback.back().code, "y = pypto.matmul(x, w)");
}

TEST_F(Logs, ReadsPytestsShortAndLongStyles) {
  const Record brief = only_error(
      "____ test_a ____\ntest_a.py:5: in test_a\n    f()\nE   KeyError: 'k'\nFAILED test_a.py::test_a - "
      "KeyError: 'k'\n");
  EXPECT_EQ(brief.test + " " + brief.exception + " " + brief.traceback.at(0).code,
            "test_a.py::test_a KeyError f()");
  const Record full = only_error(
      "____ test_a ____\n\n    def test_a():\n>       assert 1 == 2\nE       assert 1 == 2\n\ntest_a.py:6: "
      "AssertionError\n");
  EXPECT_EQ(full.exception, "AssertionError");
  EXPECT_EQ(full.traceback.at(0).place, (Place{"test_a.py", 6}));
}

TEST_F(Logs, ReadsTheParsersOwnDiagnostic) {
  const Record error = only_error(
      "ERROR /srv/k.py:48:15: RuntimeError: Errcode: FC4001!\nunaligned, func Check, file cube.cpp, line "
      "3\n47 | a\n48 | b = c\n     ^^^\n");
  EXPECT_EQ(error.code + " " + error.message + " " + error.site.str(), "FC4001 unaligned cube.cpp:3");
  EXPECT_EQ(error.traceback.at(0).code, "b = c");
}

TEST_F(Logs, ScanGivesTheWholeRecordForANeedleOnItsSecondLine) {
  const fs::path file = scratch.write(
      k_log, LogText().runs("A").line("INFO", "[c.cpp:1][CODEGEN]:Start\nGen OP IS: x").runs("B"));
  std::vector<std::string> messages;
  must(scan(
      file, {"Gen OP IS"},
      [&](Record&& record) { return messages.push_back(std::move(record).message), true; }, context));
  EXPECT_THAT(messages, ElementsAre("Start\nGen OP IS: x"));
}

TEST_F(Logs, SearchFiltersByLevelPassModuleAndPattern) {
  scratch.write(k_log, LogText()
                           .runs("A")
                           .starts("B")
                           .line("WARN", "[a.cpp:1][MACHINE]:odd")
                           .pass_error("a.cpp:2", "[X.Y]:bad"));
  EXPECT_THAT(lines_matching({.level = Level::warning}), ElementsAre(4, 5));
  EXPECT_THAT(lines_matching({.pass = "B"}), ElementsAre(3, 4, 5));
  EXPECT_THAT(lines_matching({.module = "machine"}), ElementsAre(4));
  EXPECT_THAT(lines_matching({.pattern = Pattern("Runtime of")}), ElementsAre(2));
  EXPECT_THAT(lines_matching({.pid = 5}), ElementsAre());
}

TEST_F(Logs, FindsTheNewestRunFromAnyLevelAndAnOlderOneByItsFiles) {
  const fs::path older = scratch.write("logs/debug/plog/pypto-log-90_20260316090000000.log",
                                       LogText(90, "2026-03-16 09:00").runs("A"));
  scratch.write("output/output_20260316_090000_500000_90_vm/Pass_00_A/x.json", "");
  scratch.write(k_log, LogText().runs("A"));
  scratch.write("output/output_20260316_100200_500000_100_vm/Pass_00_A/x.json", "");
  scratch.write("console.txt", "done");
  scratch.write("requirements.txt", "pypto");
  for (const char* level : {".", "logs", "logs/debug/plog", k_log, "output",
                            "output/output_20260316_100200_500000_100_vm/Pass_00_A"}) {
    const RunFiles files = must(find_run(scratch / level));
    EXPECT_THAT(files.pids, ElementsAre(100)) << level;
    EXPECT_EQ(files.outputs.size() + files.logs.size() + files.consoles.size(), 3) << level;
    EXPECT_THAT(files.older_runs, ElementsAre(HasSubstr("pid 90")));
  }
  const RunFiles files = must(find_run(older));
  EXPECT_THAT(files.pids, ElementsAre(90));
  EXPECT_TRUE(files.consoles.empty());
}

TEST_F(Logs, TellsRanksFromRerunsWithTheSamePid) {
  scratch.write("pypto-log-100_20260316090000000.log", LogText(100, "2026-03-16 09:00").runs("A"));
  scratch.write("pypto-log-100_20260316100200000.log", LogText(100).runs("A"));
  scratch.write("pypto-log-101_20260316100200001.log", LogText(101).runs("A"));
  const RunFiles files = must(find_run(scratch.path()));
  EXPECT_THAT(files.pids, ElementsAre(100, 101));
  EXPECT_EQ(files.logs.size(), 2);
}

TEST_F(Logs, NamesWhatItCannotReadAndDoesNotLoop) {
  EXPECT_THAT(error_of(find_run(scratch.path())), HasSubstr("holds no PyPTO log"));
  EXPECT_THAT(error_of(find_run(scratch.write("empty.txt", ""))), HasSubstr("is empty"));
  scratch.write(k_log, LogText().runs("A"));
  ASSERT_EQ(::mkfifo((scratch / "console.txt").c_str(), 0600), 0);
  fs::create_directory_symlink(scratch.path(), scratch / "logs/again");
  EXPECT_THAT(sentences(must(find_run(scratch.path())).notes).en,
              testing::AllOf(HasSubstr("not a regular file"), HasSubstr("already searched")));
}

}  // namespace
}  // namespace ptodiag::logs
