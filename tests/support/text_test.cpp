#include "helpers/scratch.hpp"
#include "support/encoding.hpp"
#include "support/needles.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"
#include "support/yaml.hpp"

#include <algorithm>
#include <random>

namespace ptodiag {
namespace {

using namespace std::string_literals;
using test::error_of;
using test::must;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Text, FillsKnownPlaceholdersOnceAndLeavesOtherBraces) {
  const Text filled = fill({"{a} {\"k\": {b}} {c}", "{a}"}, {{"a", Text("{b}", "甲")}, {"b", 2}});
  EXPECT_EQ(filled.en, "{b} {\"k\": 2} {c}");
  EXPECT_EQ(filled.zh, "甲");
}

TEST(Strings, CutOnlyBetweenCharacters) {
  EXPECT_EQ(shorten("归一化算子", 10), "归一...");
  EXPECT_EQ(elide("归一化算子归一化算子", 15), "归一...子");
  EXPECT_EQ(shorten("short", 10), "short");
}

TEST(Strings, ShellLineQuotesWhatAShellWouldActOn) {
  EXPECT_EQ(shell_line({"python", "my file.py", "", "it's", "$(x)", "-k=算子"}),
            R"(python 'my file.py' '' 'it'\''s' '$(x)' -k=算子)");
}

TEST(Strings, NearMatchesComeNearestFirst) {
  EXPECT_THAT(near_matches("autocats", {"AddAlloc", "AutoCast", "autocat"}),
              ElementsAre("autocat", "AutoCast"));
}

TEST(Pattern, NamesItsGroupsAndExplainsAMistake) {
  const auto groups =
      Pattern(R"((?P<size>\d+) of (?P<memory>\w+)(?P<rest>!)?)").named_groups("needs 12 of UB");
  EXPECT_EQ(groups, (TextArgs{{"size", "12"}, {"memory", "UB"}}));
  EXPECT_THAT(error_of(Pattern::compile("a(")), HasSubstr("missing )"));
}

TEST(Encoding, EscapedBytesComeBackAsTheyWere) {
  const std::string bytes = "算子/\xB2\xE2/\U0010FFB2\xF4\x8F";
  EXPECT_EQ(to_utf8(escape_bytes(bytes)), escape_bytes(bytes));
  EXPECT_EQ(unescape_bytes(escape_bytes(bytes)), bytes);
}

TEST(Encoding, PrintableDropsWhatATerminalWouldActOn) {
  EXPECT_EQ(printable("\x1B[1;31mred\x1B[0m\x1B]0;title\x07\r\b\0\tx\n"s), "red\tx\n");
}

TEST(Needles, AgreeWithPlainSearchOnRandomText) {
  std::mt19937 random(7);
  const Needles needles({"[ab]", "ba\nb"});
  for (int round = 0; round < 500; ++round) {
    std::string text(random() % 5000, ' ');
    std::ranges::generate(text, [&] { return "[]ab\n  \xE7"[random() % 8]; });
    ASSERT_EQ(needles.find_in(text), std::min(text.find("[ab]"), text.find("ba\nb")));
    ASSERT_EQ(count_lines(text), std::ranges::count(text, '\n'));
  }
  EXPECT_EQ(count_lines(std::string(10'000, '\n')), 10'000);
}

TEST(Yaml, NamesTheLineOfAMistake) {
  EXPECT_THAT(error_of(Yaml::parse("a: 1\nb: [1,\n", "x.yaml")), HasSubstr("x.yaml:3"));
  const Yaml document = must(Yaml::parse("a: 1\nbb: 2\n", "x.yaml"));
  EXPECT_THAT(error_of(document.require_keys({"a"}, {"b"})), HasSubstr("x.yaml:2: unknown key \"bb\""));
  EXPECT_THAT(error_of(document.require_keys({"c"}, {"a", "bb"})), HasSubstr("\"c\" is required"));
}

TEST(Yaml, RefusesAnEndlessAlias) {
  EXPECT_THAT(error_of(Yaml::parse("&a [*a]", "x.yaml")), HasSubstr("nested too deeply"));
}

TEST(Text, AWordFollowsItsCount) {
  const Text pattern("{n} {n|case|cases} {m|is|are}", "{n} 个");
  EXPECT_EQ(fill(pattern, {{"n", 1}}), Text("1 case {m|is|are}", "1 个"));
  EXPECT_EQ(fill(pattern, {{"n", 0}, {"m", 21}}).en, "0 cases are");
}

}  // namespace
}  // namespace ptodiag
