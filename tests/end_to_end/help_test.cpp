#include "end_to_end/terminal.hpp"
#include "support/pattern.hpp"

namespace ptodiag::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Help : public Terminal {
protected:
  std::vector<std::string> subcommands() const {
    const std::string all = offered("''");
    const std::vector<std::string_view> names = split(all, ' ');
    EXPECT_GT(names.size(), 20);
    return {names.begin(), names.end()};
  }
};

TEST_F(Help, TheOverviewNamesEverySubcommandInBothLanguages) {
  const std::string english = shell("ptodiag help").out;
  const std::string chinese = shell("ptodiag --lang zh --help").out;
  EXPECT_THAT(chinese, HasSubstr("定位"));
  for (const std::string& name : subcommands()) {
    EXPECT_THAT(english, HasSubstr("\n  " + name + " "));
    EXPECT_THAT(chinese, HasSubstr("\n  " + name + " "));
  }
}

TEST_F(Help, EveryCommandAndOptionIsExplainedAndNoExplanationIsLeftOver) {
  std::string all;
  for (const std::string& name : subcommands()) {
    all += shell("ptodiag " + name + " --help --lang zh").out;
  }
  EXPECT_THAT(all, Not(HasSubstr("help.")));  // How a missing message shows.
  for (const auto& [key, text] : messages_of("help")) {
    EXPECT_THAT(all, HasSubstr(text.zh)) << key;
    EXPECT_TRUE(Pattern(R"(\p{Han})").found_in(text.zh)) << key;
  }
}

TEST_F(Help, ShowsWhatIsNeededAndTheChoices) {
  EXPECT_THAT(shell("ptodiag help probe").out,
              AllOf(HasSubstr("Usage: ptodiag probe [CASE] [OPTION...]"),
                    HasSubstr("--means switches|gdb|instrument"), HasSubstr("--source PATH")));
  EXPECT_THAT(shell("ptodiag explain -h").out, HasSubstr("Usage: ptodiag explain TOPIC [OPTION...]"));
}

}  // namespace
}  // namespace ptodiag::test
