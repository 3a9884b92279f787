#include "end_to_end/terminal.hpp"

#include <sys/wait.h>

#include <cstdlib>

namespace ptodiag::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// Two projects, a/ and b/, below the folder in which a host starts its server.
class Projects : public Terminal {
protected:
  Projects() {
    scratch.write("a/.git/HEAD", "");
    scratch.write("a/ops/kernel.py", "");
    scratch.write("b/kernel.py", "");
    scratch.write("a/env.sh", "touch " + shell_line({scratch / "ran"}));
  }

  /// The replies of one new connection to `requests`, each a method and its parameters, sent in turn.
  std::vector<Json> connection(const std::vector<std::pair<std::string, Json>>& requests,
                               const std::string& options = "") const {
    std::string lines;
    for (auto [method, params] : requests) {
      params["_meta"] = {{"io.modelcontextprotocol/protocolVersion", "2026-07-28"},
                         {"io.modelcontextprotocol/clientCapabilities", Json::object()}};
      lines += dump_json({{"jsonrpc", "2.0"}, {"id", 1}, {"method", method}, {"params", params}}) + "\n";
    }
    scratch.write("requests", lines);
    const std::string out =
        shell("coproc { HOME=$PWD ptodiag serve " + options +
              R"(; }; while read -r line; do printf '%s\n' "$line" >&${COPROC[1]}; head -1 <&${COPROC[0]}; )"
              "done <requests; eval \"exec ${COPROC[1]}>&-\"; wait")
            .out;
    std::vector<Json> results;
    for (const std::string_view line : split_lines(out)) {
      results.push_back(must(parse_json(line))["result"]);
    }
    return results;
  }

  static std::pair<std::string, Json> tool(const std::string& name, const Json& arguments) {
    return {"tools/call", {{"name", name}, {"arguments", arguments}}};
  }

  /// As the user would, outside any command of ptodiag's: "status: output".
  std::string typed(const std::string& words) const {
    const int
        status =  // NOLINTNEXTLINE(bugprone-command-processor): our runner would mark the process as its own.
        std::system(("cd " + shell_line({scratch.path()}) + " && LC_ALL=C.UTF-8 PTODIAG_HOME=home " +
                     shell_line({ptodiag_binary()}) + " " + words + " >typed 2>&1")
                        .c_str());
    return std::to_string(WEXITSTATUS(status)) + ": " + scratch.read("typed");
  }

  bool has_run_the_script() const { return fs::remove(scratch / "ran"); }
};

TEST_F(Projects, SettingsCountOnlyWhileTheyAreAsTheUserTrustedThem) {
  scratch.write("a/ptodiag.yaml", "setup: env.sh\npython: ./env.sh\nrules: [r.yaml]\n");
  scratch.write("a/r.yaml", "- {id: team-1, match: 'total size', summary: 'Run sh ./env.sh'}");
  fs::permissions(scratch / "a/env.sh", fs::perms::owner_all);
  const std::string check = "cd a/ops; ptodiag check-environment; ptodiag diagnose ../../run";
  EXPECT_THAT(shell(check).out, AllOf(HasSubstr("ptodiag trust " + (scratch / "a/ptodiag.yaml").string()),
                                      Not(HasSubstr("Run sh"))));
  EXPECT_FALSE(has_run_the_script());

  for (const char* file : {"a/ptodiag.yaml", "a/env.sh", "a/r.yaml"}) {
    EXPECT_THAT(typed("trust a/ops"), AllOf(StartsWith("0: "), HasSubstr("a/env.sh")));
    EXPECT_THAT(shell(check).out, HasSubstr("Run sh"));
    EXPECT_TRUE(has_run_the_script());
    scratch.write(file, scratch.read(file) + "\n# changed\n");
    EXPECT_THAT(shell(check).out, HasSubstr("has changed since you trusted it")) << file;
    EXPECT_FALSE(has_run_the_script()) << file;
  }

  typed("trust a");
  EXPECT_THAT(typed("trust --revoke a/ptodiag.yaml"), StartsWith("0: "));
  EXPECT_THAT(shell(check).out, HasSubstr("have not trusted"));
}

TEST_F(Projects, AMistakeInSettingsIsNamedWhenTheyAreTrustedAndStopsNothingBefore) {
  scratch.write("ptodiag.yaml", "\nsorce: x");
  EXPECT_EQ(json("ptodiag diagnose run --json")["verdict"], "failed");
  EXPECT_THAT(typed("trust"), AllOf(StartsWith("2: "), HasSubstr("ptodiag.yaml:2: unknown key")));
}

TEST_F(Projects, NoToolCallGrantsTrust) {
  scratch.write("a/ptodiag.yaml", "setup: env.sh\n");
  const auto replies = connection(
      {tool("reproduce", {{"shell", "ptodiag trust a"}}), tool("check_environment", {{"cwd", "a"}})});
  EXPECT_EQ(replies.at(0)["structuredContent"]["exit_code"], 2);
  EXPECT_THAT(dump_json(replies.at(1)), HasSubstr("have not trusted"));
  EXPECT_FALSE(has_run_the_script());
}

TEST_F(Projects, SettingsAreFoundFromACallsFolderPathOrCase) {
  scratch.write("a/r.yaml", "- {id: team-1, match: 'total size', summary: 'Ask Ann.'}");
  use_settings("setup: env.sh\nrules: [r.yaml]\n", "a");
  fs::rename(scratch / "run", scratch / "a/run");
  const auto replies =
      connection({tool("reproduce", {{"shell", "false"}, {"cwd", "a/ops"}}),
                  tool("diagnose", {{"path", "a/run/console.txt"}}), tool("report", {{"case", "last"}})});
  EXPECT_TRUE(has_run_the_script());
  EXPECT_THAT(dump_json(replies.at(1)), HasSubstr("Ask Ann."));
  EXPECT_THAT(dump_json(replies.at(2)), HasSubstr("Ask Ann."));
}

TEST_F(Projects, WhatClaimsOnlyToReadRunsNoCommandOfAProject) {
  scratch.write("a/w.yaml", "name: team\ncomponents: [pass]\nsteps: [{id: e, tool: check_environment}]");
  fs::permissions(scratch / "a/env.sh", fs::perms::owner_all);
  use_settings("setup: env.sh\npython: ./env.sh\nworkflows: [w.yaml]\n", "a");
  fs::rename(scratch / "run", scratch / "a/run");
  for (const bool is_read_only : {true, false}) {
    const auto replies =
        connection({{"tools/list", Json::object()}, tool("check_environment", {{"cwd", "a"}})},
                   is_read_only ? "--read-only" : "");
    const Json& listed = replies.at(0)["tools"].at(1);
    EXPECT_EQ(listed["name"], "check_environment");
    EXPECT_EQ(listed["annotations"]["readOnlyHint"], is_read_only);
    EXPECT_EQ(has_run_the_script(), !is_read_only);
  }
  EXPECT_EQ(json("ptodiag diagnose a/run --json")["workflow"], "team");
  EXPECT_FALSE(has_run_the_script());
}

TEST_F(Projects, LastIsNeverAnotherProjects) {
  const Json of_a = json("cd a/ops; ptodiag reproduce --json --shell 'exit 3'");
  EXPECT_THAT(refusal("cd b; ptodiag verify-fix last"),
              AllOf(StartsWith("2: "), HasSubstr(of_a["case"].get<std::string>())));
  const Json of_b = json("ptodiag reproduce --json --cwd b --shell 'exit 4'");
  EXPECT_EQ(json("cd a; ptodiag report last --json")["case"], of_a["case"]);
  EXPECT_EQ(json("cd b; ptodiag report last --json")["case"], of_b["case"]);
  EXPECT_EQ(json("ptodiag report last --json")["case"], of_b["case"]);
  EXPECT_THAT(shell("cd a; ptodiag verify-fix last").out,
              HasSubstr("Command: exit 3 (in " + (scratch / "a/ops").string() + ")"));
}

TEST_F(Projects, LastIsTheConnectionsOwnFirst) {
  const std::string meanwhile = "ptodiag reproduce -- false; exit 3";
  const auto replies = connection(
      {tool("reproduce", {{"shell", meanwhile}, {"cwd", "a"}}), tool("report", {{"case", "last"}})});
  EXPECT_EQ(replies.at(0)["structuredContent"]["ran"]["command"], meanwhile);
  EXPECT_EQ(replies.at(1)["structuredContent"]["case"], replies.at(0)["structuredContent"]["case"]);
  EXPECT_EQ(connection({tool("verify_fix", {{"case", "last"}})}).at(0)["isError"], true);
}

}  // namespace
}  // namespace ptodiag::test
