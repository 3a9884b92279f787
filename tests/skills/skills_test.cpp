// Skills must not drift from the tool table. They write a call in a code span or an untagged or shell fence,
// as tool_name(argument=value) or as ptodiag tool-name --argument VALUE.

#include "helpers/scratch.hpp"
#include "support/pattern.hpp"
#include "support/resources.hpp"
#include "support/strings.hpp"
#include "tools/table.hpp"

#include <algorithm>
#include <set>

namespace ptodiag {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct NamedCall {
  std::string tool;
  std::vector<std::pair<std::string, std::string>> arguments;
};

std::vector<std::string> code_in(std::string_view markdown) {
  static const Pattern code("(?s)```(\\w*)\n(.*?)```|`([^`]+)`");
  const std::set<std::string_view> checked_tags = {"", "bash", "console", "sh", "shell", "text"};
  std::vector<std::string> pieces;
  for (const Match& match : code.search_all(markdown)) {
    if (checked_tags.contains(match[1])) {
      pieces.push_back(match.str(2) + replace_all(match[3], "\n", " "));
    }
  }
  return pieces;
}

std::vector<NamedCall> calls_in(std::string_view markdown) {
  static const Pattern tool_call(R"re((?m)^\s*([a-z][a-z_]*)\(((?:"[^"]*"|[^")])*)\))re");
  static const Pattern argument(R"re((\w+)\s*=\s*(?:"([^"]*)"|\[[^\]]*\]|[^,]*))re");
  static const Pattern command(R"((?m)\bptodiag ([a-z][a-z-]*)(.*?)( -- .*)?$)");
  static const Pattern option(R"(--([a-z][a-z-]*)(?:[ =]([a-z][\w-]*))?)");
  const std::set<std::string_view> other_commands = {"clean", "install", "serve", "workflow"};

  std::vector<NamedCall> calls;
  for (const std::string& code : code_in(markdown)) {
    for (const Match& call : tool_call.search_all(code)) {
      calls.push_back({call.str(1)});
      for (const Match& given : argument.search_all(call[2])) {
        calls.back().arguments.emplace_back(given[1], given[2]);
      }
    }
    for (const Match& call : command.search_all(code)) {
      if (other_commands.contains(call[1])) {
        continue;
      }
      const bool runs_command = call[1] == "diagnose" && !call[3].empty();
      calls.push_back({runs_command ? "reproduce" : replace_all(call[1], "-", "_")});
      for (const Match& given : option.search_all(call[2])) {
        if (given[1] != "json") {
          calls.back().arguments.emplace_back(replace_all(given[1], "-", "_"), given[2]);
        }
      }
    }
  }
  return calls;
}

std::vector<std::string> mistakes_in(std::string_view markdown) {
  std::vector<std::string> mistakes;
  for (const NamedCall& call : calls_in(markdown)) {
    const tools::Tool* tool = tools::find_tool(call.tool);
    if (tool == nullptr) {
      mistakes.push_back("no tool " + call.tool);
      continue;
    }
    Json parameters = input_schema(*tool)["properties"];
    for (const auto& [name, value] : call.arguments) {
      if (!parameters.contains(name)) {
        mistakes.push_back(call.tool + " has no " + name);
      } else if (const Json choices = parameters[name].value("enum", Json());
                 !choices.empty() && !value.empty() &&
                 std::find(choices.begin(), choices.end(), value) == choices.end()) {
        mistakes.push_back(call.tool + "'s " + name + " cannot be " + value);
      }
    }
  }
  return mistakes;
}

TEST(Skills, TheCheckFindsDrift) {
  EXPECT_THAT(
      mistakes_in("`status(job=\"a, b=c)\", hurry=true)`, `statis()` and `status(lang=\"fr\")`\n"
                  "```sh\nptodiag status --json --fast -- cmd --own\n```\n```cpp\nprint_it(x=1);\n```\n"
                  "`ptodiag collect-log DIR` `pypto.view(x=1)` `ptodiag serve --http 1`"),
      ElementsAre("status has no hurry", "no tool statis", "status's lang cannot be fr", "status has no fast",
                  "no tool collect_log"));
}

TEST(Skills, NameOnlyWhatTheToolTableHas) {
  for (const Resource& file : resources_under("skills/")) {
    EXPECT_THAT(mistakes_in(file.content), IsEmpty()) << file.name;
  }
}

TEST(Skills, AreShortAndWorkWithoutMcp) {
  for (const Resource& file : resources_under("skills/")) {
    if (file.name.ends_with("/SKILL.md")) {
      EXPECT_LE(split_lines(file.content).size(), 130) << file.name;
      EXPECT_GE(calls_in(file.content).size(), 2) << file.name;
      EXPECT_THAT(file.content, HasSubstr("ptodiag diagnose")) << file.name;
    }
  }
}

TEST(Skills, ThePassSkillIsTriggeredInBothLanguages) {
  const std::string_view skill = find_resource("skills/pypto-pass-error/SKILL.md")->content;
  const std::string_view front_matter = skill.substr(0, skill.find("\n---\n"));
  for (const char* phrase : {"定位 pass 错误", "pass 模块异常", "pass 报错", "pass 失败", "pass 异常",
                             "locate a pass error", "pass exception", "pass failure"}) {
    EXPECT_THAT(front_matter, HasSubstr(phrase));
  }
}

}  // namespace
}  // namespace ptodiag
