// reproduce, probe and verify_fix through the binary, on a small C++ program with real CMake, g++ and gdb.

#include "cases/trust.hpp"
#include "helpers/scratch.hpp"
#include "process/run.hpp"
#include "support/json.hpp"
#include "support/strings.hpp"

#include <array>
#include <map>

namespace ptodiag {
namespace {

using test::must;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

using Words = std::vector<std::string>;

constexpr const char* k_pass_file = "tree/framework/src/passes/tile_graph_pass/merge_view_assemble.cpp";
constexpr const char* k_build = "cmake --build ../build";
/// For a command that ptodiag runs: the parent of its keeper.
const std::string k_ptodiag_pid = "$(cut -d' ' -f4 /proc/$PPID/stat)";

struct Answer {
  int status = 0;
  std::string text;  ///< Both streams.
  Json data;
};

class Rerunning : public testing::Test {
protected:
  Answer call(Words words) const {
    words.insert(words.begin(), test::ptodiag_binary());
    words.insert(words.begin() + 2, {"--json", "--lang", "en"});
    const process::Captured ran = must(process::capture(
        {.argv = words, .cwd = scratch / "tree", .env = {{"PTODIAG_HOME", scratch / "home"}}}, Context()));
    return {ran.outcome.status, ran.out + ran.err, parse_json(ran.out).value_or(Json::object())};
  }

  std::string report(const Answer& answer) const {
    return scratch.read(answer.data.at("report").get<std::string>());
  }

  test::Scratch scratch;
  const fs::path placeholder = scratch.write("tree/notes.txt", "uncommitted work");
};

TEST_F(Rerunning, SaysWhenTheFailureDidNotReproduce) {
  const Answer answer = call({"reproduce", "--shell", "true"});
  EXPECT_EQ(answer.status, 0);
  EXPECT_EQ(answer.data.at("reproduced"), false);
  EXPECT_THAT(call({"verify-fix", "last"}).text, HasSubstr("no fix to verify"));
  EXPECT_THAT(call({"probe", "last"}).text, HasSubstr("Nothing was run"));
}

TEST_F(Rerunning, AWrongCallNamesTheCauseAndLeavesNoCase) {
  const std::vector<std::pair<Words, std::string>> calls{
      {{"reproduce"}, "Give the failing command"},
      {{"reproduce", "python kernel.py"}, "give it as shell"},
      {{"reproduce", "true", "--shell", "true"}, "not both"},
      {{"reproduce", "true", "--env", "A"}, "NAME=VALUE"},
      {{"reproduce", "true", "--cwd", "gone"}, "gone does not exist"},
      {{"reproduce", "no-such-program"}, "set-up script"}};
  for (const auto& [words, cause] : calls) {
    const Answer answer = call(words);
    EXPECT_EQ(answer.status, 2) << cause;
    EXPECT_THAT(answer.text, HasSubstr(cause));
  }
  EXPECT_THAT(list_folder(scratch / "home/cases"), IsEmpty());
}

TEST_F(Rerunning, PointsToAMissingSetUpScriptAndTakesOneFromTheSettings) {
  const Words reproduce{"reproduce", "--shell", "my_python kernel.py"};
  EXPECT_THAT(dump_json(call(reproduce).data.at("notes")), HasSubstr("set_env.sh"));

  fs::permissions(scratch.write("bin/my_python", "#!/bin/sh\nexit 7\n"), fs::perms::owner_all);
  scratch.write("tree/env.sh", "PATH=$PATH:" + shell_line({scratch / "bin"}));
  must(cases::trust(scratch / "home", scratch.write("tree/ptodiag.yaml", "setup: env.sh\n")));
  EXPECT_EQ(call(reproduce).data.at("exit_code"), 7);
}

TEST_F(Rerunning, WhatWasCapturedBeforeCtrlCIsStillDiagnosed) {
  const Answer answer = call({"reproduce", "--diagnose", "--shell",
                              "echo '[ERROR] PYPTO(7):2026-03-16 10:02:24.711 "
                              "[a.cpp:5][PASS]:[NBufferMerge.Config]:Key -3 is wrong.'; "
                              "kill -INT " +
                                  k_ptodiag_pid + "; sleep 100"});
  EXPECT_EQ(answer.data.at("ending"), "interrupted");
  EXPECT_THAT(report(answer), HasSubstr("Key -3 is wrong"));
}

TEST_F(Rerunning, AProbeTakesFalseFlagsAsAbsent) {
  call({"reproduce", "--shell", "true"});
  const Json request = {
      {"jsonrpc", "2.0"},
      {"id", 1},
      {"method", "tools/call"},
      {"params",
       {{"name", "probe"}, {"arguments", {{"case", "last"}, {"dry_run", false}, {"skip_rebuild", false}}}}}};
  // The server's input stays open until it has answered.
  must(process::capture({.shell = "{ " + shell_line({"echo", dump_json(request)}) +
                                  "; until [ -s reply ]; do sleep 0.05; done; } | " +
                                  shell_line({test::ptodiag_binary(), "serve", "--lang", "en"}) + " > reply",
                         .cwd = scratch / "tree",
                         .env = {{"PTODIAG_HOME", scratch / "home"}},
                         .timeout_seconds = 120},
                        Context()));
  EXPECT_THAT(scratch.read("tree/reply"), HasSubstr("Nothing was run"));
}

class Probing : public Rerunning {
protected:
  void SetUp() override {
    for (const char* program : {"cmake", "g++", "gdb"}) {
      if (!process::find_program(program)) {
        GTEST_SKIP() << program << " is not on PATH";
      }
    }
    fs::copy(test::source_root() / "tests/probing/pass_runner", scratch / "tree",
             fs::copy_options::recursive);
    must(cases::trust(scratch / "home", scratch.write("tree/ptodiag.yaml",
                                                      std::string("source: .\nbuild: ") + k_build + "\n")));
    const process::Captured built = must(process::capture(
        {.shell =
             std::string("cmake -B ../build -DCMAKE_CXX_COMPILER=g++ -DCMAKE_CXX_COMPILER_FORCED=ON && ") +
             k_build,
         .cwd = scratch / "tree"},
        Context()));
    ASSERT_TRUE(built.outcome.succeeded()) << built.out << built.err;
    original = tree();
  }

  void TearDown() override { EXPECT_TRUE(tree() == original) << "the checkout has changed"; }

  std::map<fs::path, std::string> tree() const {
    std::map<fs::path, std::string> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(scratch / "tree")) {
      files[entry.path()] = read_file(entry.path()).value_or("");
    }
    return IsSkipped() ? original : files;
  }

  void edit_pass(const std::string& from, const std::string& to) {
    scratch.write(k_pass_file, replace_all(scratch.read(k_pass_file), from, to));
    original = tree();
  }

  /// "merge_view_assemble.cpp:19"
  std::string place_of(const std::string& code) const {
    const std::string source = scratch.read(k_pass_file);
    return "merge_view_assemble.cpp:" +
           std::to_string(split(source.substr(0, source.find(code)), '\n').size());
  }

  void reproduce(const std::string& fault) const {
    ASSERT_EQ(call({"reproduce", "../build/runner", fault}).data.at("reproduced"), true);
  }

  Answer instrument(const Words& more = {}) const {
    Words words{"probe", "last", "--means", "instrument"};
    words.insert(words.end(), more.begin(), more.end());
    return call(words);
  }

  bool is_build_instrumented() const { return contains(scratch.read("build/runner"), "ptodiag_probe"); }

  /// The last probe found `code` on top of the stack, and saved the graph between the pass's two changes.
  void expect_caught_at(const Answer& answer, const std::string& code, const std::string& event) const {
    ASSERT_EQ(answer.data.value("new_evidence", false), true) << answer.text;
    const Json& probe = answer.data.at("probes").back();
    EXPECT_THAT(probe.at("result").get<std::string>(), AllOf(HasSubstr(event), HasSubstr(place_of(code))));
    EXPECT_EQ(answer.data.at("finding").at("pass"), "MergeViewAssemble");
    if (contains(probe.at("result").get<std::string>(), "cannot save the graph on this processor")) {
      GTEST_SKIP() << "the stack is right, but this gdb cannot call functions on this processor";
    }
    EXPECT_THAT(scratch.read(probe.at("temporary_dump").get<std::string>()), HasSubstr("RESHAPE"));
  }

  std::map<fs::path, std::string> original;
};

TEST_F(Probing, GdbFindsTheEventThatEndedTheRunAndNotAnEarlierThrow) {
  const std::vector<std::array<std::string, 3>> faults{{"throw", "throw std::out_of_range", "thrown"},
                                                       {"swallow", "throw std::out_of_range", "thrown"},
                                                       {"segfault", "nullptr) = 1", "SIGSEGV"},
                                                       {"abort", "std::abort", "SIGABRT"}};
  for (const auto& [fault, code, event] : faults) {
    SCOPED_TRACE(fault);
    reproduce(fault);
    const Answer answer = call({"probe", "last"});
    expect_caught_at(answer, code, event);
    EXPECT_THAT(report(answer), HasSubstr("Reran under gdb"));
    EXPECT_THAT(call({"probe", "last"}).data.at("probes"), IsEmpty()) << "nothing is lacking now";
  }
  reproduce("fail");
  EXPECT_EQ(call({"probe", "last", "--means", "gdb"}).data.at("new_evidence"), false);
}

TEST_F(Probing, GdbFindsAHang) {
  EXPECT_EQ(call({"reproduce", "--shell", "timeout 1 ../build/runner hang"}).data.at("exit_code"), 124);
  expect_caught_at(call({"probe", "last", "--timeout", "6"}), "usleep(", "time ran out");
}

TEST_F(Probing, GdbReachesAPythonThatAScriptStarts) {
  fs::create_directory(scratch / "bin");
  fs::create_symlink(scratch / "build/runner", scratch / "bin/python");
  const fs::path script = scratch.write("run.sh", "python segfault | cat; exit 1\n");
  call({"reproduce", "bash", script, "--env",
        "PATH=" + (scratch / "bin").string() + ":" + *environment_variable("PATH")});
  expect_caught_at(call({"probe", "last", "--means", "gdb"}), "nullptr) = 1", "SIGSEGV");
}

TEST_F(Probing, ACheckThatExplainsTheCrashBecomesTheSubject) {
  reproduce("unchecked");
  const Answer answer = call({"probe", "last", "--means", "switches"});
  EXPECT_EQ(answer.data.at("new_evidence"), true);
  EXPECT_THAT(answer.data.at("finding").at("message").get<std::string>(), HasSubstr("has no producer"));
  EXPECT_THAT(report(answer), HasSubstr("stopped with no error message"));
}

TEST_F(Probing, InstrumentingLogsASwallowedExceptionAndLeavesNoTrace) {
  reproduce("swallow");
  EXPECT_THAT(instrument({"--dry-run"}).data.at("diff").get<std::string>(), HasSubstr("catch (...)"));
  EXPECT_TRUE(tree() == original);

  const Answer answer = instrument({"--log-at", place_of("MergeChain(function")});
  expect_caught_at(answer, "MergeChain(function", "view 7 has no producer");
  EXPECT_THAT(answer.data.at("finding").at("message").get<std::string>(),
              HasSubstr("view 7 has no producer"));
  EXPECT_EQ(answer.data.at("build_instrumented"), false);
  EXPECT_FALSE(is_build_instrumented());
  EXPECT_EQ(call({"verify-fix", "last"}).data.at("result"), "same") << "silent again, as at first";
}

TEST_F(Probing, InstrumentingCoversUnknownExceptionsAndCrashes) {
  reproduce("odd-throw");
  const Answer kept = instrument({"--skip-rebuild"});
  EXPECT_THAT(kept.text, AllOf(HasSubstr("unknown exception"), HasSubstr("is still instrumented")));
  EXPECT_TRUE(is_build_instrumented());

  reproduce("segfault");
  const std::string line = place_of("nullptr) = 1");
  expect_caught_at(instrument({"--dump-at", line, "--log-at", line}), "nullptr) = 1", "ended inside");

  EXPECT_THAT(instrument({"--build-command", "true"}).text, HasSubstr("temporary code never ran"));
}

TEST_F(Probing, WatchingNamesTheStatementThatDoesTheDamageAndNotItsCallee) {
  reproduce("swallow");
  EXPECT_THAT(call({"probe", "last", "--means", "watch"}).text, HasSubstr("needs a diagnosis that names"));

  reproduce("cut");
  const Answer answer = call({"probe", "last", "--means", "watch"});
  EXPECT_EQ(answer.data.value("new_evidence", false), true) << answer.text;
  EXPECT_THAT(report(answer), HasSubstr(place_of("op.inputs.resize") + " changes its ioperands."));
  EXPECT_FALSE(is_build_instrumented());
}

TEST_F(Probing, ABrokenBuildIsExplainedByItsFirstError) {
  reproduce("swallow");
  edit_pass("usleep(900000);", "first_mistake();\n    second_mistake();");
  const Answer answer = instrument();
  EXPECT_EQ(answer.status, 1);
  EXPECT_THAT(answer.text, AllOf(HasSubstr(place_of("first_mistake")), Not(HasSubstr("second_mistake")),
                                 HasSubstr("restored byte for byte")));
}

TEST_F(Probing, AKillOrCtrlCAtAnyStageIsUndone) {
  // The build or the command sends the signal to ptodiag when the stage that a file names comes.
  const auto strike = [](const std::string& stage) {
    return "if [ -e ../at-" + stage + " ]; then kill -$(cat ../at-" + stage + ") " + k_ptodiag_pid +
           "; sleep 100; fi; ";
  };
  const std::string build =
      "if grep -rq ptodiag_probe framework; then " + strike("build") + "else " + strike("rebuild") + "fi";
  call({"reproduce", "--shell", strike("run") + "../build/runner swallow"});
  for (const std::string stage : {"build", "run", "rebuild"}) {
    for (const std::string signal : {"KILL", "INT"}) {
      SCOPED_TRACE(stage + " " + signal);
      scratch.write("at-" + stage, signal);
      std::string told = instrument({"--build-command", build}).text;
      fs::remove(scratch / ("at-" + stage));
      if (signal == "KILL") {
        EXPECT_EQ(tree() == original, stage == "rebuild");
        told = call({"classify-exception", "last"}).text;
      }
      EXPECT_TRUE(tree() == original);
      EXPECT_THAT(told, testing::ContainsRegex("installed build (is still|may be) instrumented"));
    }
  }
}

TEST_F(Probing, TwoProbesNeverShareACheckout) {
  reproduce("swallow");
  const std::string second = shell_line({test::ptodiag_binary(), "probe", "last", "--means", "instrument"});
  instrument({"--skip-rebuild", "--build-command", second + " --lang en >../second.txt 2>&1"});
  EXPECT_THAT(scratch.read("second.txt"), HasSubstr("Another ptodiag call"));
}

TEST_F(Probing, AFileThatTheUserChangesMeanwhileKeepsBothVersions) {
  reproduce("swallow");
  const std::string before = scratch.read(k_pass_file);
  const Answer answer = instrument({"--build-command", std::string("echo '// mine' >>../") + k_pass_file});
  EXPECT_THAT(scratch.read(k_pass_file), HasSubstr("// mine"));
  const fs::path copy = list_folder(scratch / "home/originals").at(0).path() / "merge_view_assemble.cpp";
  EXPECT_EQ(scratch.read(copy), before);
  EXPECT_THAT(answer.text, HasSubstr(copy.string()));
  scratch.write(k_pass_file, before);
}

TEST_F(Probing, VerifyFixTellsTheSameFailureFromAnotherAndFromAFix) {
  reproduce("throw");
  const Answer same = call({"verify-fix", "last"});
  EXPECT_EQ(same.data.at("result"), "same");
  EXPECT_EQ(same.status, 1);

  edit_pass("view 7 has no producer", "tensor 9 has no shape");
  const Answer different = call({"verify-fix", "last", "--build"});
  EXPECT_EQ(different.data.at("result"), "different");
  EXPECT_EQ(different.status, 1);
  EXPECT_THAT(different.data.at("finding").at("message").get<std::string>(), HasSubstr("tensor 9"));

  edit_pass("throw std::out_of_range(\"tensor 9 has no shape\")", "return");
  const Answer fixed = call({"verify-fix", "last", "--build"});
  EXPECT_EQ(fixed.data.at("result"), "fixed");
  EXPECT_EQ(fixed.status, 0);
  EXPECT_THAT(report(fixed), AllOf(HasSubstr("the same failure"), HasSubstr("Fixed")));
}

}  // namespace
}  // namespace ptodiag
