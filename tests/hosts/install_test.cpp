#include "hosts/install.hpp"

#include "helpers/scratch.hpp"
#include "support/json.hpp"
#include "support/resources.hpp"

namespace ptodiag::hosts {
namespace {

using test::error_of;
using test::must;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

ServerCommand launch() {
  return {"/opt/bin/ptodiag", {"serve"}};
}

std::string registered(Dialect dialect, const std::string& settings) {
  return with_server(dialect, settings, launch()).value_or("by hand");
}

TEST(JsonSettings, AddsTheEntryAndKeepsTheRestInItsOrder) {
  for (const std::string before :
       {"{}", R"({"z":1,"a":"\"}","p":"C:\\udata\\"})", "\xEF\xBB\xBF{\r\n  \"a\": 1\r\n}\r\n",
        R"({"mcp\u0053ervers":{"b":{}}})", R"({"projects":{"mcpServers":{"ptodiag":{"command":"x"}}}})"}) {
    const std::string after = registered(Dialect::claude, before);
    Json expected = must(parse_json(before));
    expected["mcpServers"]["ptodiag"] = {
        {"type", "stdio"}, {"command", "/opt/bin/ptodiag"}, {"args", {"serve"}}};
    EXPECT_EQ(must(parse_json(after)), expected);
    EXPECT_EQ(registered(Dialect::claude, after), after);
  }
}

TEST(JsonSettings, KeepsHalfOfAnEmoji) {
  EXPECT_THAT(registered(Dialect::claude, R"({"history": "cut \ud83d"})"),
              testing::AllOf(HasSubstr(R"("cut \ud83d")"), HasSubstr("/opt/bin/ptodiag")));
}

TEST(JsonSettings, KeepsWindowsLineEnds) {
  EXPECT_THAT(registered(Dialect::cursor, "{\r\n  \"a\": 1\r\n}\r\n"),
              testing::Not(testing::ContainsRegex("[^\r]\n")));
}

TEST(JsonSettings, LeavesCommentsAndMistakesToTheUser) {
  for (const char* settings : {"// mine\n{}", R"({"a": 1,})", "{", "[]", "{}{}", R"({"mcpServers": []})"}) {
    EXPECT_EQ(registered(Dialect::claude, settings), "by hand") << settings;
  }
  const std::string completed = "// mine\n" + registered(Dialect::vscode, "");
  EXPECT_EQ(registered(Dialect::vscode, completed), completed);
}

TEST(Registration, RenewsOnlyAStaleProgram) {
  const std::string claude =
      R"({"mcpServers": {"ptodiag": {"command": "/old/ptodiag", "args": ["--read-only"]}}})";
  EXPECT_EQ(dump_json(must(parse_json(registered(Dialect::claude, claude)))),
            R"({"mcpServers":{"ptodiag":{"command":"/opt/bin/ptodiag","args":["--read-only"]}}})");
  const std::string opencode =
      R"({"mcp": {"ptodiag": {"command": ["/old/ptodiag", "serve", "--read-only"]}}})";
  EXPECT_EQ(must(parse_json(registered(Dialect::opencode, opencode)))["mcp"]["ptodiag"]["command"],
            Json({"/opt/bin/ptodiag", "serve", "--read-only"}));
  for (const char* own :
       {R"({"mcpServers": {"ptodiag": {"url": "http://127.0.0.1:1/mcp"}}})",
        R"({"mcpServers": {"ptodiag": {"command": "ssh", "args": ["npu", "ptodiag", "serve"]}}})"}) {
    EXPECT_EQ(registered(Dialect::cursor, own), own);
  }
}

TEST(Registration, SpeaksOpenCodesDialect) {
  const ServerCommand with_home{"/bin/ptodiag", {"serve"}, {{"PTODIAG_HOME", "/data"}}};
  EXPECT_EQ(
      dump_json(must(parse_json(with_server(Dialect::opencode, "", with_home).value_or("")))),
      R"({"mcp":{"ptodiag":{"type":"local","command":["/bin/ptodiag","serve"],"environment":{"PTODIAG_HOME":"/data"}}}})");
}

TEST(TomlSettings, AppendsATable) {
  const std::string before =
      "# [mcp_servers.ptodiag]\n[projects.\"/src/ptodiag\"]\n[mcp_servers.other]\ncommand = 'x'";
  const ServerCommand awkward{"/a \"b\"/工具/ptodiag", {"serve"}, {{"PTODIAG_HOME", "/data"}}};
  const std::string after = with_server(Dialect::codex, before, awkward).value_or("");
  EXPECT_EQ(after,
            before +
                "\n\n[mcp_servers.ptodiag]\ncommand = \"/a \\\"b\\\"/工具/ptodiag\"\nargs = [\"serve\"]\n"
                "env.PTODIAG_HOME = \"/data\"\n");
  EXPECT_EQ(with_server(Dialect::codex, after, awkward), after);
}

TEST(TomlSettings, RenewsAStaleProgramInPlace) {
  const std::string start = "[mcp_servers.ptodiag] # a\r\ncwd = '目录'\r\n\r\ncommand = ";
  EXPECT_EQ(registered(Dialect::codex, start + "'/旧/ptodiag' # c\r\n"),
            start + "\"/opt/bin/ptodiag\" # c\r\n");
  EXPECT_EQ(registered(Dialect::codex, start + "'ssh'"), start + "'ssh'");
}

TEST(TomlSettings, LeavesToTheUserWhatAnAddedTableWouldBreak) {
  for (const char* settings :
       {"mcp_servers = { a = { command = 'x' } }", "[mcp_servers]\nptodiag = { command = 'x' }",
        "[mcp_servers.\"ptodiag\"]", "mcp_servers.ptodiag.command = 'x'",
        "[mcp_servers.ptodiag]\n[mcp_servers.b]\ncommand = '/b/ptodiag'"}) {
    EXPECT_EQ(registered(Dialect::codex, settings), "by hand") << settings;
  }
}

TEST(Install, IsCompleteAndRepeatableForEveryHost) {
  for (const std::string_view name : enum_names(Dialect{})) {
    const test::Scratch scratch;
    for (const Host& host : {must(Host::of_user(name, {{"HOME", scratch / "home"}})),
                             must(Host::of_project(name, scratch / "project"))}) {
      const std::vector<Change> changes = must(plan_install(host, launch())).changes;
      EXPECT_FALSE(is_file(host.settings)) << "planning writes nothing";
      must(hosts::apply(changes));
      EXPECT_THAT(host.settings.string(), StartsWith(scratch.path()));
      EXPECT_THAT(must(read_file(host.settings)), HasSubstr("/opt/bin/ptodiag"));
      EXPECT_EQ(must(read_file(host.skills / "pypto-pass-error/SKILL.md")),
                find_resource("skills/pypto-pass-error/SKILL.md")->content);
      EXPECT_THAT(must(plan_install(host, launch())).changes, IsEmpty());
    }
  }
}

TEST(Install, FindsSettingsWhereTheUserKeepsThem) {
  const test::Scratch home;
  const auto settings = [&](std::string_view name, Environment environment = {}) {
    environment["HOME"] = home.path();
    return must(Host::of_user(name, environment)).settings;
  };
  EXPECT_EQ(settings("claude"), home / ".claude.json");
  EXPECT_EQ(settings("codex", {{"CODEX_HOME", home / "c"}}), home / "c/config.toml");
  EXPECT_EQ(settings("vscode"), home / ".config/Code/User/mcp.json");
  home.write(".vscode-server/data/x", "");
  EXPECT_EQ(settings("vscode"), home / ".vscode-server/data/User/mcp.json");
  const fs::path commented = home.write(".config/opencode/opencode.jsonc", "{}");
  EXPECT_EQ(settings("opencode"), commented);
  EXPECT_THAT(error_of(Host::of_user("claude", {})), HasSubstr("HOME is not set"));
  EXPECT_THAT(error_of(Host::of_user("emacs", {})), HasSubstr("claude, codex, opencode, cursor, vscode"));
}

TEST(Install, KeepsALinkedFileLinkedAndPrivate) {
  const test::Scratch home;
  const fs::path real = home.write("dotfiles/claude.json", "{\n  \"key\": \"secret\",\n  \"z\": 1\n}\n");
  fs::permissions(real, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(real, home / ".claude.json");
  const auto changes =
      must(plan_install(must(Host::of_user("claude", {{"HOME", home.path()}})), launch())).changes;
  must(hosts::apply(changes));
  EXPECT_TRUE(fs::is_symlink(home / ".claude.json"));
  EXPECT_EQ(fs::status(real).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_THAT(must(read_file(real)), HasSubstr("ptodiag"));
}

TEST(Install, BringsTheSkillsEvenWhereItLeavesTheSettingsAlone) {
  const test::Scratch project;
  const fs::path settings = project.write(".mcp.json", "{} // mine");
  const Plan plan = must(plan_install(must(Host::of_project("claude", project.path())), launch()));
  must(hosts::apply(plan.changes));
  EXPECT_TRUE(plan.needs_entry_by_hand);
  EXPECT_EQ(project.read(settings), "{} // mine");
  EXPECT_TRUE(is_file(project / ".claude/skills/pypto-pass-error/SKILL.md"));
}

}  // namespace
}  // namespace ptodiag::hosts
