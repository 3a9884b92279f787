#include "search/fix_search.hpp"

#include "helpers/scratch.hpp"
#include "search/seen.hpp"
#include "support/strings.hpp"

#include <gmock/gmock.h>

namespace ptodiag::search {
namespace {

using analyse::Fix;
using testing::ElementsAre;

/// A kernel of two lines, "a" and "b". The test says how each version of it fails, and any other passes.
class World : public testing::Test, public run::Runner {
protected:
  struct Ending {
    std::string message;
    int line = 1;  ///< Where it fails, which is also how many steps ran.
    std::vector<Fix> candidates;
    std::vector<KernelOutcome> earlier_calls;
  };

  Fix change(int line, std::string before, std::string after, std::string meaning = "") const {
    return {.edits = {{{file, line}, std::move(before), std::move(after)}}, .meaning = std::move(meaning)};
  }

  std::string version(const edits::Patch& patch) const {
    const auto contents = patch.contents();
    return contents.empty() ? "a b" : replace_all(trim(contents.at(file)), "\n", " ");
  }

  Result<run::Run> run(const run::Experiment& experiment, const Context& /*context*/) override {
    runs.push_back((experiment.is_trial ? "" : "proof ") + version(experiment.overlay));
    return run::Run({.command = {.shell = runs.back()}});
  }

  Examined examine(const std::string& name) const {
    const auto found = endings.find(name);
    if (found == endings.end()) {
      return {seen_with({}, {{"other", "", true}, {"kernel", "", true}})};
    }
    const Ending& ending = found->second;
    analyse::Finding finding{failure_of(ending.message)};
    finding.candidates = ending.candidates;
    finding.user_code = {{{file, ending.line}}};
    std::vector<KernelOutcome> calls = ending.earlier_calls;
    calls.push_back({.kernel = calls.empty() || calls[0].kernel == "other" ? "kernel" : "other",
                     .steps = static_cast<std::size_t>(ending.line)});
    return {seen_with({finding}, calls), {finding}};
  }

  FixOutcome search(std::vector<Fix> callers = {}, int max_trials = 24) {
    const FixQuest quest{{.is_trial = true}, {}, max_trials, std::move(callers)};
    const Examine by_name = [&](const run::Run& made) { return examine(made.command().shell); };
    return test::must(search_fix(quest, examine("a b"), *this, by_name, Context()));
  }

  test::Scratch scratch;
  fs::path file = fs::canonical(scratch.write("k.py", "a\nb\n"));
  std::map<std::string, Ending> endings;
  std::vector<std::string> runs;
};

TEST_F(World, TheFirstCandidateThatPassesIsProvenOnce) {
  endings = {
      {"a b", {"256 too large", 1, {change(1, "a", "128"), change(1, "a", "64"), change(1, "a", "32")}}},
      {"128 b", {"128 too large"}}};
  EXPECT_EQ(version(search().proven.value_or(Route()).patch), "64 b");
  EXPECT_THAT(runs, ElementsAre("128 b", "64 b", "proof 64 b"));
}

TEST_F(World, ItGoesOnThroughTheNextFailure) {
  endings = {{"a b", {"first", 1, {change(1, "a", "x")}}},
             {"x b", {"second", 2, {change(2, "b", "y")}}},
             {"a y", {"first"}}};
  EXPECT_EQ(version(search().proven.value_or(Route()).patch), "x y");
}

TEST_F(World, OneEditIsPreferredToAWrongOneAndItsRepair) {
  endings = {{"a b", {"first", 1, {change(1, "a", "wrong"), change(1, "a", "right")}}},
             {"wrong b", {"second", 2, {change(2, "b", "repair")}}}};
  EXPECT_EQ(version(search().proven.value_or(Route()).patch), "right b");
}

TEST_F(World, AnEditThatALaterOneMakesNeedlessIsDropped) {
  endings = {{"a b", {"first", 1, {change(1, "a", "x")}}}, {"x b", {"second", 2, {change(2, "b", "y")}}}};
  EXPECT_EQ(version(search().proven.value_or(Route()).patch), "a y");
}

TEST_F(World, TwoMeaningsThatBothRunAreShownAndNeitherIsChosen) {
  endings = {{"a b",
              {"shapes",
               1,
               {change(1, "a", "rows", "by row"), change(1, "a", "rows2", "by row"),
                change(1, "a", "columns", "by column")}}}};
  const FixOutcome outcome = search();
  EXPECT_FALSE(outcome.proven);
  EXPECT_EQ(outcome.rivals.size(), 2);
  EXPECT_THAT(runs, ElementsAre("rows b", "columns b"));

  endings["columns b"] = {"shapes"};
  EXPECT_TRUE(search().proven);
  EXPECT_FALSE(search({}, 1).proven) << "the other meaning was never tried";
}

TEST_F(World, AnEditThatBreaksAnotherKernelLeadsNowhere) {
  endings = {{"a b", {"first", 1, {change(1, "a", "x")}, {{"other", "", true}}}},
             {"x b", {"broken", 2, {change(2, "b", "y")}, {{"kernel", "", true}}}}};
  EXPECT_FALSE(search().proven);
  EXPECT_THAT(runs, ElementsAre("x b"));
}

TEST_F(World, WithoutAPassItSaysWhatGotFurthest) {
  endings = {{"a b", {"first", 1, {change(1, "a", "x")}}},
             {"x b", {"second", 2, {}, {{"kernel", "", true}}}}};
  const FixOutcome outcome = search();
  EXPECT_FALSE(outcome.proven);
  EXPECT_EQ(version(outcome.furthest.value_or(Route()).patch), "x b");
  EXPECT_EQ(outcome.remaining.value_or(analyse::Finding()).message, "second");
}

TEST_F(World, ATrialAloneIsNoProof) {
  endings = {{"a b", {"first", 1, {change(1, "a", "x")}}}, {"proof x b", {"the cost model crashed"}}};
  EXPECT_FALSE(search().proven);
}

TEST_F(World, TrialsAreBounded) {
  endings = {{"a b", {"first", 1, {change(1, "a", "1"), change(1, "a", "2")}}}, {"1 b", {"first"}}};
  EXPECT_TRUE(search({}, 1).is_exhausted);
  EXPECT_THAT(runs, ElementsAre("1 b"));
}

TEST_F(World, EachOfACallersCandidatesIsTriedAndTheSmallestProven) {
  endings = {{"a b", {"first", 1, {change(1, "a", "ours")}}}, {"bad b", {"first"}}};
  search({change(1, "a", "longer"), change(1, "a", "bad"), change(1, "a", "x"), change(2, "stale", "y")});
  EXPECT_THAT(runs, ElementsAre("longer b", "bad b", "x b", "proof x b"));
}

}  // namespace
}  // namespace ptodiag::search
