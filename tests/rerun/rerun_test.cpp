#include "helpers/scratch.hpp"
#include "rerun/attempt.hpp"
#include "rerun/build.hpp"
#include "rerun/debugger.hpp"
#include "rerun/gdb_log.hpp"
#include "rerun/interpreter.hpp"
#include "support/parallel.hpp"
#include "support/strings.hpp"

namespace ptodiag::rerun {
namespace {

using test::error_of;
using test::must;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Key;
using testing::Not;
using testing::Pair;
using testing::StartsWith;

/// A case, and a Python that finds a stand-in for the pypto package.
class Attempts : public testing::Test {
protected:
  void SetUp() override {
    if (!process::find_program("python3")) {
      GTEST_SKIP() << "python3 is not on PATH";
    }
    scratch.write("site/pypto/__init__.py", "raise SystemExit('must not be imported')");
    scratch.write("site/pypto-0.2.0.dist-info/METADATA", "Name: pypto\nVersion: 0.2.0\n");
    scratch.write(config, config_text);
  }

  rerun::Rerun run(process::Command command, std::vector<std::string> profiles = {"pass"}) const {
    command.cwd = scratch.path();
    command.env.emplace("PYTHONPATH", scratch / "site");
    return must(run_attempt(subject, {{command, std::move(profiles)}}, context));
  }

  test::Scratch scratch;
  Context context;
  const cases::Case subject = must(cases::Store(scratch / "home").create({}));
  const fs::path config = scratch / "site/pypto/lib/configs/tile_fwk_config.json";
  const std::string config_text = R"({"debug": {"compile_debug_mode": 0, "runtime_debug_mode": 0},
      "global": {"codegen": {"parallel_compile": 128, "fixed_output_path": false}}})";
};

TEST_F(Attempts, SwitchesDebuggingOnWithoutTouchingTheInstall) {
  const std::string script = "import os\nprint(open(os.environ['TILEFWK_CONFIG_PATH']).read())\nexit(3)\n";
  scratch.write("算子 1.py", script);
  const rerun::Rerun done = run({.argv = {"python3", "算子 1.py"}});

  EXPECT_THAT(scratch.read(done.folder / k_console),
              AllOf(HasSubstr(R"("compile_debug_mode": 1)"), HasSubstr(R"("runtime_debug_mode": 0)")));
  EXPECT_EQ(scratch.read(config), config_text);
  EXPECT_EQ(scratch.read(done.folder / "算子 1.py"), script);
  const cases::Manifest manifest = must(subject.manifest());
  EXPECT_EQ(manifest.input, done.folder);
  EXPECT_EQ(manifest.exit_code, 3);
  EXPECT_THAT(manifest.versions, AllOf(Contains(Pair("pypto", "0.2.0")), Contains(Key("python"))));
  EXPECT_THAT(manifest.command.env, ElementsAre(Key("PYTHONPATH")));
  EXPECT_THAT(
      manifest.subject_attempt()->debug_settings,
      AllOf(Contains(Pair("ASCEND_GLOBAL_LOG_LEVEL", "0")), Contains(Pair("debug.compile_debug_mode", "1"))));
}

TEST_F(Attempts, TheCallersLevelWinsButNotTheirLogFolder) {
  const rerun::Rerun done =
      run({.shell = "echo $ASCEND_GLOBAL_LOG_LEVEL $ASCEND_PROCESS_LOG_PATH",
           .env = {{"ASCEND_GLOBAL_LOG_LEVEL", "3"}, {"ASCEND_PROCESS_LOG_PATH", "mine"}}});
  EXPECT_EQ(scratch.read(done.folder / k_console), "3 " + (done.folder / "logs").string() + "\n");
}

TEST_F(Attempts, KernelsAreFreshForAicoreAndKeptForPrinting) {
  const process::Command append{.shell =
                                    "cd $ASCEND_WORK_PATH; mkdir -p pypto; echo -n x >>pypto/k; cat pypto/k"};
  std::vector<std::string> seen;
  for (const char* profile : {"aicore", "aicore", "aicore-print", "aicore-print"}) {
    seen.push_back(scratch.read(run(append, {profile}).folder / k_console));
  }
  EXPECT_THAT(seen, ElementsAre("x", "x", "x", "xx"));
  const cases::Manifest manifest = must(subject.manifest());
  EXPECT_THAT(profiles_of(manifest), ElementsAre("aicore-print"));
  // This install has no force_overwrite.
  EXPECT_THAT(manifest.subject_attempt()->debug_settings,
              AllOf(Contains(Pair("global.codegen.fixed_output_path", "true")),
                    Not(Contains(Key("global.codegen.force_overwrite")))));
}

TEST_F(Attempts, FindsTheInstallThatAShellLineSetsUp) {
  scratch.write("sub/env.sh", "export PYTHONPATH=../site");
  const process::Command command{.shell = "cd sub && source env.sh; A=1 python3 k.py | tee log",
                                 .cwd = scratch.path()};
  EXPECT_EQ(find_interpreter(command, "", context)->pypto->config_file(), config);

  const process::Command with_effect{.shell = "touch ran && python3 k.py", .cwd = scratch.path()};
  EXPECT_TRUE(find_interpreter(with_effect, "", context));
  EXPECT_FALSE(is_file(scratch / "ran"));
  EXPECT_FALSE(find_interpreter({}, "no-such-python", context));
}

TEST_F(Attempts, SaysWhenThereIsNoConfigToCopy) {
  fs::remove(config);
  EXPECT_THAT(sentences(run({.argv = {"true"}}).notes).en, HasSubstr("dumps were not switched on"));
}

TEST_F(Attempts, ACppTestUsesTheCheckoutsConfigAndKeepsItsNewDumps) {
  scratch.write("framework/src/passes/pass.h", "");
  scratch.write("framework/src/interface/configs/tile_fwk_config.json", R"({"from": "checkout"})");
  const fs::path old = scratch.write("build/output/bin/output/output_1/a.json", "").parent_path();
  fs::last_write_time(old, fs::last_write_time(old) - std::chrono::hours(1));
  scratch.write("build_ci.py", "import os\nos.makedirs('build/output/bin/output/output_2/Pass_00_A')\n");
  const rerun::Rerun done = run({.argv = {"python3", "build_ci.py", "-c", "-f=cpp", "-u=Suite.Test"}});
  EXPECT_THAT(scratch.read(done.folder / "tile_fwk_config.json"), HasSubstr("checkout"));
  EXPECT_TRUE(is_folder(done.folder / "output/output_2/Pass_00_A"));
  EXPECT_FALSE(is_folder(done.folder / "output/output_1"));
}

TEST_F(Attempts, ACommandThatCannotStartLeavesTheCaseAsItWas) {
  run({.argv = {"false"}});
  EXPECT_THAT(error_of(run_attempt(subject, {{.command = {.argv = {"no-such-program"}}}}, context)),
              HasSubstr("PATH"));
  const cases::Manifest manifest = must(subject.manifest());
  EXPECT_EQ(manifest.attempts.size(), 1);
  EXPECT_EQ(manifest.subject, 1);
  EXPECT_EQ(manifest.command.str(), "false");
  EXPECT_FALSE(is_folder(subject.attempt_folder(2)));
}

TEST_F(Attempts, ConcurrentAttemptsGetTheirOwnFolders) {
  parallel_for(4, [&](std::size_t i) { run({.argv = {"echo", std::to_string(i)}}); });
  EXPECT_EQ(must(subject.manifest()).attempts.size(), 4);
}

TEST_F(Attempts, LookingForPythonImportsNothingFromTheWorkingFolder) {
  scratch.write("site/platform.py", "open('imported', 'w')\n");
  const auto python = find_interpreter({.cwd = scratch / "site"}, "", context);
  EXPECT_FALSE(is_file(scratch / "site/imported"));
  ASSERT_TRUE(python && python->pypto);
  EXPECT_EQ(python->pypto->version, "0.2.0");
}

TEST_F(Attempts, PreparingABuildCanFailAndBeCancelled) {
  const process::Command user{.shell = "python3 kernel.py", .setup = scratch.write("env.sh", "exit 3\n")};
  EXPECT_THAT(error_of(build_command("make", scratch.path(), user, context)), HasSubstr("env.sh"));
  context.cancel();
  EXPECT_THAT(error_of(build_command("make", scratch.path(), {.shell = user.shell}, context)),
              HasSubstr("cancelled"));
}

TEST(PythonWord, IsFoundInTheWaysThatPeopleStartPython) {
  const auto found = [](const std::string& line) {
    const auto python = find_python_word(line);
    return python ? python->word + (python->starts_command ? "" : " (argument)") : "none";
  };
  EXPECT_EQ(found("python k.py"), "python");
  EXPECT_EQ(found("cd python && A=1 /opt/env/bin/python3.11 -m pytest"), "/opt/env/bin/python3.11");
  EXPECT_EQ(found("'/my env/bin/python' k.py"), "'/my env/bin/python'");
  EXPECT_EQ(found("PYTHONPATH=/src/python pytest -x"), "pytest");
  EXPECT_EQ(found("mpirun -n 4 python3 k.py"), "python3 (argument)");
  EXPECT_EQ(found("bash run_python.sh"), "none");
}

TEST(BuildOutput, GivesTheFirstCompilerErrorAndNotTheTail) {
  EXPECT_EQ(first_build_error("-- Looking for x - No such file or directory\n"
                              "a.cpp:3:1: warning: unused [-Werror=unused]\n"
                              "\x1b[1mpass.cpp:12:5: \x1b[31merror: \x1b[0m'x' was not declared\n"
                              "   12 |   x = 1;\n"
                              "pass.cpp:19:1: error: later\n"
                              "make: *** [all] Error 2\n"),
            "pass.cpp:12:5: error: 'x' was not declared\n   12 |   x = 1;");
  EXPECT_THAT(first_build_error("ok\nCMake Error at a.cmake:3 (find_package):\n  no json\nend\n"),
              StartsWith("CMake Error"));
  EXPECT_EQ(first_build_error("1\n2\n3\n4\n5\n"), "2\n3\n4\n5");
  EXPECT_THAT(first_build_error(""), IsEmpty());
}

// The logs below have the shape that gdb gives for a stripped PyPTO under Python.
std::string event(int kind, int passes, bool is_unfinished, int thread,
                  const std::vector<std::string>& frames) {
  std::string text = "@event " + std::to_string(kind) + " passes " + std::to_string(passes) + " unfinished " +
                     (is_unfinished ? "1" : "0") + " thread " + std::to_string(thread) + "\n";
  for (std::size_t i = 0; i < frames.size(); ++i) {
    text += "#" + std::to_string(i) + "  0x00007f01 in " + frames[i] + "\n";
  }
  return text;
}

std::string pypto(const std::string& function) {
  return "npu::tile_fwk::" + function + "(int) const () from /env/pypto/lib/libtile_fwk_interface.so";
}

const std::string k_throw = "__cxa_throw () from /lib/libstdc++.so.6";
const std::string k_catch = "__cxa_begin_catch () from /lib/libstdc++.so.6";
const std::string k_binding = "?? () from /env/pypto/pypto_impl.cpython-311-x86_64-linux-gnu.so";
const std::string k_python = "cfunction_call (func=..., args=...) at Objects/methodobject.c:542";

std::string fatal_function(const std::string& log) {
  const auto fatal = find_fatal_event(log);
  return fatal ? fatal->stack.front().function : "none";
}

TEST(GdbLog, AFrameIsShownWithoutItsParameters) {
  EXPECT_EQ(describe_frame({.library = "a.so",
                            .function = "n::(anonymous namespace)::F(std::function<void (int)>) const"}),
            "n::F (a.so)");
  EXPECT_EQ(describe_frame({.function = "n::G()", .place = {"/src/g.cpp", 4}}), "n::G (g.cpp:4)");
}

TEST(GdbLog, FollowsAnExceptionBackAcrossThreads) {
  const std::string log =
      event(1, 5, false, 3, {k_throw, pypto("CodeGen::Emit"), pypto("CompileThread")}) +
      event(2, 5, false, 3, {k_catch, pypto("CompileThread"), "clone3 () from /lib/libc.so.6"}) +
      event(1, 5, false, 1, {k_throw, pypto("WaitTaskFinish"), k_binding, k_python}) +
      event(2, 5, false, 1, {k_catch, k_binding, k_python});
  EXPECT_EQ(fatal_function(log + "@exit 1 passes 5\n"), "npu::tile_fwk::CodeGen::Emit(int) const");
  EXPECT_EQ(fatal_function(log + "@exit 0 passes 5\n"), "none");
  EXPECT_EQ(fatal_function(log + "@exit 1 passes 9\n"), "none") << "later passes ran";
}

TEST(GdbLog, IgnoresExceptionsThatWereDealtWith) {
  EXPECT_EQ(fatal_function(event(1, 5, true, 3, {k_throw, pypto("Parse"), pypto("Try"), pypto("Pass::Run")}) +
                           event(2, 5, true, 3, {k_catch, pypto("Try"), pypto("Pass::Run")}) +
                           event(1, 5, false, 1, {k_throw, k_binding, k_python}) +
                           event(2, 5, false, 1, {k_catch, k_binding, k_python}) + "@exit 1 passes 5\n"),
            "none");
}

TEST(GdbLog, AGdbThatCannotCallFunctionsStillGivesTheStack) {
  const std::string log = event(4, 5, true, 3, {pypto("Merge"), pypto("Pass::Run")});
  const std::string refused = log + "Couldn't write extended state status: Bad address.\n";
  EXPECT_FALSE(could_not_call(log));
  EXPECT_TRUE(could_not_call(refused));
  EXPECT_THAT(fatal_function(refused), testing::HasSubstr("Merge"));
}

TEST(GdbLog, ASignalThatAHandlerTurnsIntoAnAbortIsTheCause) {
  const auto fatal = find_fatal_event(
      "Thread 3 \"python\" received signal SIGFPE, Arithmetic exception.\n" +
      event(4, 5, true, 3, {"npu::tile_fwk::Merge (this=..., n=...) at /src/n_buffer_merge.cpp:88"}) +
      "@dump 2\n" + "Thread 3 \"python\" received signal SIGABRT, Aborted.\n" +
      event(4, 5, true, 3, {"abort () from /lib/libc.so.6", "gmp_handler () from /lib/libgmp.so"}) +
      "@exit 134 passes 5\n");
  ASSERT_TRUE(fatal);
  EXPECT_EQ(fatal->signal, "SIGFPE");
  EXPECT_EQ(fatal->stack.front().place, (Place{"/src/n_buffer_merge.cpp", 88}));
  EXPECT_EQ(fatal->dump, 2);
}

TEST(GdbLog, AHangOutsideThePassesIsInTheThreadThatWorks) {
  const std::string worker = event(0, 0, false, 0, {pypto("Simulate"), pypto("Launch")});
  EXPECT_EQ(fatal_function(event(5, 5, false, 1, {"poll () from /lib/libc.so.6", k_python}) +
                           worker.substr(worker.find('#'))),
            "npu::tile_fwk::Simulate(int) const");
}

}  // namespace
}  // namespace ptodiag::rerun
