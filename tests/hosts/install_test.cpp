#include "hosts/install.hpp"

#include "helpers/scratch.hpp"
#include "hosts/json_settings.hpp"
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
  return must(with_server(dialect, settings, launch()));
}

TEST(JsonSettings, KeepsCommentsOrderAndIndentation) {
  EXPECT_EQ(registered(Dialect::vscode,
                       "// mine\n{\n\t\"servers\": {\n\t\t\"a\": {\"url\": \"http://x/*y\"} // 注释 }\n\t},\n"
                       "\t/* \"servers\": 1 */ \"inputs\": [1.50,],\n}\n"),
            "// mine\n{\n\t\"servers\": {\n\t\t\"a\": {\"url\": \"http://x/*y\"}, // 注释 }\n"
            "\t\t\"ptodiag\": {\n\t\t\t\"type\": \"stdio\",\n\t\t\t\"command\": \"/opt/bin/ptodiag\",\n"
            "\t\t\t\"args\": [\n\t\t\t\t\"serve\"\n\t\t\t]\n\t\t}\n\t},\n"
            "\t/* \"servers\": 1 */ \"inputs\": [1.50,],\n}\n");
}

TEST(JsonSettings, AddsToFilesOfEveryShapeWithoutRemovingAByte) {
  for (const std::string before :
       {"", "// nothing yet", "{}", "{ /* c */}", "{ // c\n}", R"({"a":1})", R"({"a":"\"}",})",
        "\xEF\xBB\xBF{\r\n  \"a\": 1 // c\r\n}\r\n", R"({"mcpServers":{}})",
        R"({"mcp\u0053ervers":{"b":{}}})", R"({"projects":{"mcpServers":{"ptodiag":{"command":"x"}}}})",
        R"({"mcpServers":1,"mcpServers":{}})"}) {
    const std::string after = registered(Dialect::claude, before);
    EXPECT_EQ(must(parse_settings(after))["mcpServers"]["ptodiag"]["command"], "/opt/bin/ptodiag") << after;
    EXPECT_EQ(registered(Dialect::claude, after), after);
    std::size_t kept = 0;
    for (const char c : after) {
      kept += kept < before.size() && before[kept] == c ? 1 : 0;
    }
    EXPECT_EQ(kept, before.size()) << after;
  }
}

TEST(JsonSettings, KeepsWindowsLineEnds) {
  EXPECT_THAT(registered(Dialect::cursor, "{\r\n  \"a\": 1\r\n}\r\n"),
              testing::Not(testing::ContainsRegex("[^\r]\n")));
}

TEST(JsonSettings, RefusesWhatItCannotParse) {
  for (const char* settings :
       {"{", "[]", "{,}", R"({"a": 1 "b": 2})", "{} /* open", R"({"a": "open})", "{'a': 1}", "{}{}"}) {
    EXPECT_FALSE(with_server(Dialect::claude, settings, launch())) << settings;
  }
  EXPECT_THAT(error_of(with_server(Dialect::claude, "// c\n{\n\"a\": nope}", launch())), HasSubstr("line 3"));
  EXPECT_EQ(error_of(with_server(Dialect::claude, R"({"mcpServers": []})", launch())),
            "The value of \"mcpServers\" is not an object.");
}

TEST(Registration, RenewsOnlyAStaleProgram) {
  EXPECT_EQ(
      registered(
          Dialect::claude,
          R"({"mcpServers": {"ptodiag": {"command": "/old/ptodiag" /* c */, "args": ["serve", "--read-only"]}}})"),
      R"({"mcpServers": {"ptodiag": {"command": "/opt/bin/ptodiag" /* c */, "args": ["serve", "--read-only"]}}})");
  const std::string opencode =
      R"({"mcp": {"ptodiag": {"command": ["/old/ptodiag", "serve", "--read-only"]}}})";
  EXPECT_EQ(must(parse_settings(registered(Dialect::opencode, opencode)))["mcp"]["ptodiag"]["command"],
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
      dump_json(must(parse_settings(must(with_server(Dialect::opencode, "", with_home))))),
      R"({"mcp":{"ptodiag":{"type":"local","command":["/bin/ptodiag","serve"],"environment":{"PTODIAG_HOME":"/data"}}}})");
}

TEST(TomlSettings, AppendsATable) {
  const std::string before =
      "# mine\nnote = \"\"\"\n[mcp_servers.ptodiag]\n\"\"\"\n[mcp_servers.other]\ncommand = 'x'";
  const ServerCommand awkward{"/a \"b\"/工具/ptodiag", {"serve"}, {{"PTODIAG_HOME", "/data"}}};
  const std::string after = must(with_server(Dialect::codex, before, awkward));
  EXPECT_EQ(after,
            before +
                "\n\n[mcp_servers.ptodiag]\ncommand = \"/a \\\"b\\\"/工具/ptodiag\"\nargs = [ \"serve\" ]\n"
                "env.PTODIAG_HOME = \"/data\"\n");
  EXPECT_EQ(must(with_server(Dialect::codex, after, awkward)), after);
}

TEST(TomlSettings, RenewsAStaleProgramInPlace) {
  EXPECT_EQ(
      registered(Dialect::codex, "[mcp_servers]\nptodiag = { cwd = '目录', command = '/旧/ptodiag' } # c\n"),
      "[mcp_servers]\nptodiag = { cwd = '目录', command = \"/opt/bin/ptodiag\" } # c\n");
}

TEST(TomlSettings, RefusesWhatItCannotParseOrExtend) {
  EXPECT_THAT(error_of(with_server(Dialect::codex, "a = 1\n[b\n", launch())),
              StartsWith("Line 2 is not valid TOML"));
  EXPECT_THAT(error_of(with_server(Dialect::codex, "mcp_servers = { a = { command = 'x' } }\n", launch())),
              HasSubstr("by hand"));
}

TEST(Install, IsCompleteAndRepeatableForEveryHost) {
  for (const std::string_view name : enum_names(Dialect{})) {
    const test::Scratch scratch;
    for (const Host& host : {must(Host::of_user(name, {{"HOME", scratch / "home"}})),
                             must(Host::of_project(name, scratch / "project"))}) {
      const std::vector<Change> changes = must(plan_install(host, launch()));
      EXPECT_FALSE(is_file(host.settings)) << "planning writes nothing";
      must(hosts::apply(changes));
      EXPECT_THAT(host.settings.string(), StartsWith(scratch.path()));
      EXPECT_THAT(must(read_file(host.settings)), HasSubstr("/opt/bin/ptodiag"));
      EXPECT_EQ(must(read_file(host.skills / "pypto-pass-error/SKILL.md")),
                find_resource("skills/pypto-pass-error/SKILL.md")->content);
      EXPECT_THAT(must(plan_install(host, launch())), IsEmpty());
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
  const auto changes = must(plan_install(must(Host::of_user("claude", {{"HOME", home.path()}})), launch()));
  must(hosts::apply(changes));
  EXPECT_TRUE(fs::is_symlink(home / ".claude.json"));
  EXPECT_EQ(fs::status(real).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_THAT(must(read_file(real)), HasSubstr("ptodiag"));
}

TEST(Install, NamesTheFileThatItRefuses) {
  const test::Scratch project;
  const fs::path settings = project.write(".mcp.json", "{oops");
  EXPECT_THAT(error_of(plan_install(must(Host::of_project("claude", project.path())), launch())),
              StartsWith("Nothing was changed, because " + settings.string()));
}

}  // namespace
}  // namespace ptodiag::hosts
