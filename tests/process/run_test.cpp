#include "process/run.hpp"

#include "helpers/scratch.hpp"
#include "process/meter.hpp"
#include "support/parallel.hpp"
#include "support/strings.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

namespace ptodiag::process {
namespace {

using namespace std::chrono_literals;
using test::error_of;
using test::must;
using testing::HasSubstr;

bool eventually(const std::function<bool()>& condition) {
  for (int i = 0; i < 2000 && !condition(); ++i) {
    std::this_thread::sleep_for(10ms);
  }
  return condition();
}

class Running : public testing::Test {
protected:
  /// Leaves a sleeper in a session of its own, orphaned and deaf to SIGTERM, and then runs `rest`.
  Command with_stubborn_child(const std::string& rest) const {
    return {.shell =
                "(setsid sh -c 'trap \"\" TERM; echo $$ >new; mv new pid; exec sleep 100' &); "
                "until [ -e pid ]; do sleep 0.01; done; " +
                rest,
            .cwd = scratch.path()};
  }

  bool is_child_alive() const {
    std::string stat;
    std::getline(std::ifstream("/proc/" + std::string(trim(scratch.read("pid"))) + "/stat"), stat);
    return !stat.empty() && !contains(stat, ") Z");
  }

  std::string output_of(const Command& command) const { return must(capture(command, context)).out; }

  test::Scratch scratch;
  Context context;
};

TEST_F(Running, StreamsBothOutputsInOrder) {
  const Command command{.shell = "echo one; echo two >/dev/stderr; echo three; exit 3"};
  const Outcome outcome = must(run(command, scratch / "out", context));
  EXPECT_EQ(outcome.ending, Ending::exited);
  EXPECT_EQ(outcome.status, 3);
  EXPECT_EQ(scratch.read("out"), "one\ntwo\nthree\n");
}

TEST_F(Running, PassesArgumentsUntouched) {
  EXPECT_EQ(output_of({.argv = {"printf", "[%s]", "a b", "", "\"q\"", "$HOME;*", "中文"}}),
            "[a b][][\"q\"][$HOME;*][中文]");
}

TEST_F(Running, ReportsASignalAsAShellDoes) {
  const Outcome outcome = must(capture({.shell = "kill -KILL $$"}, context)).outcome;
  EXPECT_EQ(outcome.ending, Ending::signalled);
  EXPECT_EQ(outcome.status, 137);
}

TEST_F(Running, BoundsWhatItCaptures) {
  const Captured captured = must(capture({.shell = "head -c 300000 /dev/zero; echo no >&2"}, context, 1000));
  EXPECT_EQ(captured.out.size(), 1000);
  EXPECT_EQ(captured.err, "no\n");
  EXPECT_TRUE(captured.outcome.succeeded());
}

TEST_F(Running, GivesTheChildACleanStart) {
  const Descriptor stray(::fcntl(STDERR_FILENO, F_DUPFD, 50));
  const auto handler = std::signal(SIGPIPE, SIG_IGN);
  EXPECT_EQ(output_of({.argv = {"ls", "/proc/self/fd"}}), "0\n1\n2\n3\n");
  EXPECT_EQ(output_of({.argv = {"readlink", "/proc/self/fd/0"}}), "/dev/null\n");
  EXPECT_EQ(must(capture({.shell = "kill -PIPE $$"}, context)).outcome.status, 128 + SIGPIPE);
  EXPECT_EQ(output_of({.shell = "echo ${PTODIAG_TOKEN-none}", .env = {{"PTODIAG_TOKEN", "x"}}}), "none\n");
  std::signal(SIGPIPE, handler);
}

TEST_F(Running, SourcesTheSetUpScriptAndLetsExplicitVariablesWin) {
  fs::permissions(scratch.write("bin/tool", "#!/bin/sh\necho $A $B\n"), fs::perms::owner_all);
  scratch.write("set env.sh", "echo noise; export A=script$# B=script PATH=$PWD/bin:$PATH; false\n");
  EXPECT_EQ(
      output_of({.argv = {"tool"}, .cwd = scratch.path(), .env = {{"B", "own"}}, .setup = "set env.sh"}),
      "script0 own\n");
}

TEST_F(Running, NamesWhatKeepsItFromStarting) {
  const auto error = [&](const Command& command) { return error_of(capture(command, context)); };
  EXPECT_THAT(error({}), HasSubstr("no command"));
  EXPECT_THAT(error({.argv = {"no-such-program"}}), HasSubstr("on PATH"));
  EXPECT_THAT(error({.argv = {scratch.write("plain", "")}}), HasSubstr("not executable"));
  EXPECT_THAT(error({.argv = {"true"}, .cwd = scratch / "gone"}), HasSubstr("gone does not exist"));
  EXPECT_THAT(error({.argv = {"true"}, .setup = scratch / "gone.sh"}), HasSubstr("gone.sh does not exist"));
  EXPECT_THAT(error({.argv = {"true"}, .setup = scratch.write("bad.sh", "echo why; exit 0")}),
              HasSubstr("why"));
  fs::permissions(scratch.write("garbage", "\x01\x02"), fs::perms::owner_all);
  EXPECT_THAT(error({.argv = {scratch / "garbage"}}), HasSubstr("Exec format error"));
  EXPECT_THAT(error_of(run({.argv = {"yes"}}, "/dev/full", context)), HasSubstr("No space left"));
}

TEST_F(Running, ATimeoutEndsEveryProcessAndKeepsTheOutput) {
  Command command = with_stubborn_child("echo started; sleep 100");
  command.timeout_seconds = 3;
  std::vector<Text> reports;
  const Context listening([&](const Text& progress) { reports.push_back(progress); });
  const Outcome outcome = must(run(command, scratch / "out", listening, {.label = "job"}));
  EXPECT_EQ(outcome.ending, Ending::timed_out);
  EXPECT_EQ(outcome.status, 124);
  EXPECT_THAT(scratch.read("out"), HasSubstr("started"));
  EXPECT_FALSE(is_child_alive());
  ASSERT_FALSE(reports.empty());
  EXPECT_THAT(reports.front().en, HasSubstr("Running job"));
}

TEST_F(Running, AStopRequestEndsEveryProcess) {
  const std::jthread user([&] {
    eventually([&] { return is_file(scratch / "pid"); });
    context.interrupt();
  });
  EXPECT_EQ(must(capture(with_stubborn_child("sleep 100"), context)).outcome.ending, Ending::interrupted);
  EXPECT_FALSE(is_child_alive());
}

TEST_F(Running, NothingOutlivesACommandThatEnds) {
  EXPECT_TRUE(must(capture(with_stubborn_child("true"), context)).outcome.succeeded());
  EXPECT_FALSE(is_child_alive());
}

TEST_F(Running, NothingOutlivesAKilledCaller) {
  const pid_t caller = ::fork();
  ASSERT_GE(caller, 0);
  if (caller == 0) {
    ::_exit(capture(with_stubborn_child("sleep 100"), context) ? 0 : 1);
  }
  EXPECT_TRUE(eventually([&] { return is_file(scratch / "pid"); }) && is_child_alive());
  ::kill(caller, SIGKILL);
  ::waitpid(caller, nullptr, 0);
  EXPECT_TRUE(eventually([&] { return !is_child_alive(); }));
}

TEST_F(Running, EndingOneRunLeavesAnotherAlone) {
  Context other_context;
  std::jthread other([&] { std::ignore = capture(with_stubborn_child("sleep 100"), other_context); });
  EXPECT_TRUE(eventually([&] { return is_file(scratch / "pid"); }));
  EXPECT_EQ(must(capture({.shell = "setsid sleep 100 & kill -KILL 0"}, context)).outcome.status, 137);
  EXPECT_TRUE(is_child_alive());
  other_context.cancel();
}

TEST_F(Running, ACommandThatKillsItsKeeperIsEndedToo) {
  const Command command{.shell = "echo $$ >pid; kill -KILL $PPID; exec sleep 100", .cwd = scratch.path()};
  EXPECT_EQ(must(capture(command, context)).outcome.ending, Ending::signalled);
  EXPECT_TRUE(eventually([&] { return !is_child_alive(); }));
}

constexpr std::uint64_t k_megabyte = 1U << 20U;
/// Holds 40 MB, and waits.
constexpr const char* k_hog = "(head -c 40M /dev/zero; sleep 30) | tail -c 40M";

TEST_F(Running, StopsWhenAllItsProcessesTogetherHoldTooMuchMemory) {
  const Command command{.shell = std::string("echo started; setsid sh -c \"$HOG\" & ") + k_hog,
                        .env = {{"HOG", k_hog}}};
  const Outcome outcome =
      must(run(command, scratch / "out", context, {.limits = {.memory = 60 * k_megabyte}}));
  EXPECT_EQ(outcome.ending, Ending::memory_limit);
  EXPECT_TRUE(outcome.was_stopped());
  EXPECT_GT(outcome.bytes_used, 60 * k_megabyte);
  EXPECT_THAT(outcome.limit_notice().en, HasSubstr("PTODIAG_MEMORY_GB"));
  EXPECT_THAT(scratch.read("out"), HasSubstr("started"));
}

TEST_F(Running, CountsNeitherAddressSpaceNorSharedPagesTwice) {
  const Command command{.argv = {"python3", "-c",
                                 "import mmap, os, time\n"
                                 "mapped = mmap.mmap(-1, 1 << 36, prot=0, flags=mmap.MAP_PRIVATE)\n"
                                 "held = b'x' * (40 << 20)\n"
                                 "os.fork(); os.fork(); time.sleep(0.5)"}};
  EXPECT_TRUE(
      must(run(command, scratch / "out", context, {.limits = {.memory = 100 * k_megabyte}})).succeeded());
}

TEST_F(Running, StopsWhenItsFolderOrItsOutputGrowsTooLarge) {
  const Environment limit{{"PTODIAG_DISK_GB", "0.002"}};
  const Command dumping{
      .shell = "mkdir a; head -c 3M /dev/urandom >a/dump; sleep 30", .cwd = scratch.path(), .env = limit};
  EXPECT_EQ(must(run(dumping, scratch / "out", context, {.folder = scratch.path()})).ending,
            Ending::disk_limit);
  const Outcome printing = must(run({.shell = "yes | head -c 1G", .env = limit}, scratch / "out", context));
  EXPECT_THAT(printing.limit_notice().en, HasSubstr("PTODIAG_DISK_GB"));
  EXPECT_LT(fs::file_size(scratch / "out"), 4 * k_megabyte);
  EXPECT_THAT(error_of(capture({.argv = {"true"}, .env = {{"PTODIAG_DISK_GB", "lots"}}}, context)),
              HasSubstr("number of gigabytes"));
}

TEST_F(Running, FreeMemoryIsTheLeastOfTheMachinesAndEachCgroups) {
  scratch.write("proc/meminfo", "MemTotal:  9000 kB\nMemAvailable:  8000 kB\n");
  EXPECT_EQ(free_memory(scratch.path()), 8000 * 1024);
  scratch.write("proc/self/cgroup", "0::/jobs/mine\n");
  scratch.write("sys/fs/cgroup/jobs/mine/memory.max", "max\n");
  scratch.write("sys/fs/cgroup/jobs/memory.max", "5000\n");
  scratch.write("sys/fs/cgroup/jobs/memory.stat", "anon 1000\nfile 3900\n");
  EXPECT_EQ(free_memory(scratch.path()), 4000);
  scratch.write("proc/self/cgroup", "5:cpu:/\n4:memory:/docker/1f3a\n");
  scratch.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "3000\n");
  EXPECT_EQ(free_memory(scratch.path()), 3000);
}

TEST_F(Running, LeavesNoneOfItsSecretsInItsFiles) {
  const Command command{
      .shell =
          "mkdir run/logs; echo \"401 for $HUB_TOKEN\" >run/logs/a.log; printf 'sent %s' ${HUB_TOKEN::4}; "
          "sleep 0.1; echo ${HUB_TOKEN:4} $DUMP_PASS; printf $DB_PASSWORD",
      .cwd = scratch.path(),
      .env = {{"DUMP_PASS", "OoOSchedule"}, {"DB_PASSWORD", "sesame"}},
      .setup = scratch.write("env.sh", "export HUB_TOKEN=q7Zr41xKp09wq")};
  fs::create_directory(scratch / "run");
  must(run(command, scratch / "out", context, {.folder = scratch / "run"}));
  EXPECT_EQ(scratch.read("out"), "sent <redacted> OoOSchedule\n<redacted>");
  EXPECT_EQ(scratch.read("run/logs/a.log"), "401 for <redacted>\n");
}

TEST(Command, IsNamedWithoutItsSecrets) {
  const Command command{.shell = "python " + std::string(25, 'k') +
                                 ".py https://me:correct-horse-battery@example.invalid"};
  EXPECT_THAT(command.brief(), testing::AllOf(HasSubstr("python kkk"), testing::Not(HasSubstr("correct"))));
}

TEST_F(Running, ServesManyThreadsAtOnce) {
  parallel_for(24, [&](std::size_t i) {
    EXPECT_EQ(output_of({.argv = {"echo", std::to_string(i)}}), std::to_string(i) + "\n");
  });
}

}  // namespace
}  // namespace ptodiag::process
