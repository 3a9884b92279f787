#include "knowledge/rules.hpp"

#include "helpers/scratch.hpp"

#include <set>

namespace ptodiag::knowledge {
namespace {

using test::error_of;
using test::must;
using testing::HasSubstr;

TEST(Rules, EachExampleSelectsItsOwnRule) {
  const RuleBook book = must(RuleBook::load());
  std::set<std::string> ids;
  for (const Rule* rule : book.rules()) {
    EXPECT_TRUE(ids.insert(rule->id).second) << rule->id << " is defined twice";
    EXPECT_FALSE(rule->examples.empty()) << rule->id << " has no example";
    for (const Example& example : rule->examples) {
      const auto match = book.match(example.message, example.context, example.stack);
      EXPECT_EQ(match ? match->rule->id : "none", rule->id) << example.message;
    }
  }
}

TEST(Rules, EveryBuiltInPatternCompiles) {
  const RuleBook book = must(RuleBook::load());
  for (const Rule* rule : book.rules()) {
    EXPECT_NO_THROW(rule->match.has_group("x")) << rule->id;
    EXPECT_NO_THROW(rule->where.value_or(rule->match).has_group("x")) << rule->id;
  }
}

TEST(Rules, EveryBuiltInTextIsInBothLanguages) {
  const RuleBook book = must(RuleBook::load());
  for (const Rule* rule : book.rules()) {
    std::vector<Text> texts = rule->fixes;
    texts.insert(texts.end(), {rule->summary, rule->state, rule->rule});
    for (const Text& text : texts) {
      EXPECT_TRUE(text.empty() || text.en != text.zh) << rule->id << ": " << text.en;
    }
  }
}

TEST(Rules, TheCodesNameDecidesWhenTheWordsDoNot) {
  EXPECT_EQ(must(RuleBook::load()).match("hm", "F21009 FeError::OP_DEPENDENCY_CYCLE a.cpp ")->rule->category,
            Category::cycle);
}

TEST(Rules, AProjectsRuleComesFirst) {
  const test::Scratch scratch;
  const RuleBook book = must(RuleBook::load(
      {scratch.write("r.yaml", "- {id: ours, match: 'cycle (?P<how>\\w+)', category: link}")}));
  const auto match = book.match("cycle detected");
  EXPECT_EQ(match->rule->category, Category::link);
  EXPECT_EQ(match->facts.at("how"), "detected");
}

TEST(Rules, ALikelySlipIsNotedAndTheRuleStillWorks) {
  const test::Scratch scratch;
  const RuleBook book = must(RuleBook::load({scratch.write(
      "r.yaml",
      "- id: a\n  match: 'needs (?P<needed>.)'\n  summary: {eng: '{need}', zh: '{needed} {stage} {size}'}\n"
      "  pass: Nope\n  examples: [need 1]\n  solver: tile\n- {id: a, match: b}\n")}));
  EXPECT_EQ(book.match("needs 1")->rule->id, "a");
  EXPECT_THAT(sentences(book.warnings()).en,
              testing::AllOf(HasSubstr("r.yaml:3: unknown key"), HasSubstr("no group named size"),
                             HasSubstr("r.yaml:4: no pass"), HasSubstr("r.yaml:5: the rule does not match"),
                             HasSubstr("r.yaml:7: an earlier rule")));
  EXPECT_EQ(book.warnings().size(), 5);
}

TEST(Rules, AMistakeIsNamedByFileLineAndReason) {
  const test::Scratch scratch;
  const auto mistake = [&](const std::string& rest) {
    return error_of(RuleBook::load({scratch.write("r.yaml", "- id: a\n" + rest)}));
  };
  EXPECT_THAT(mistake("  match: 'a('\n"), HasSubstr("r.yaml:2: Not a valid regular expression"));
  EXPECT_THAT(mistake("  match: a\n  category: big\n"), HasSubstr("r.yaml:3: \"big\" is not one of"));
  EXPECT_THAT(mistake("  mach: a\n"), HasSubstr("r.yaml:2: unknown key"));
}

}  // namespace
}  // namespace ptodiag::knowledge
