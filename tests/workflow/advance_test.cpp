#include "workflow/advance.hpp"

#include "helpers/scratch.hpp"

namespace ptodiag::workflow {
namespace {

using test::error_of;
using test::must;
using testing::ElementsAre;
using testing::HasSubstr;

class Runner : public testing::Test {
protected:
  /// Runs pass-error with a report whose evidence check passes from its `passes_from`th try.
  cases::Progress run(int passes_from, bool collects_more) {
    const std::vector<Workflow> workflows = must(load_workflows());
    const Workflow& workflow = choose(workflows, {.component = knowledge::Component::pass});
    int reports = 0;
    cases::Progress progress = start(workflow);
    while (!progress.next_step.empty()) {
      must(advance(workflow, progress, [&](const Step& step) {
        taken.push_back(step.id);
        reports += step.id == "report" ? 1 : 0;
        StepResult result{.digest = collects_more ? std::to_string(taken.size()) : "same"};
        for (const Gate& gate : step.gates) {
          result.checkpoints.push_back(
              {gate.checkpoint, gate.checkpoint != "evidence-chain" || reports >= passes_from, "no dumps"});
        }
        return result;
      }));
    }
    return progress;
  }

  std::string mistake_in(const std::string& steps) {
    return error_of(load_workflows({scratch.write("w.yaml", "name: w\nsteps:\n" + steps)}));
  }

  test::Scratch scratch;
  std::vector<std::string> taken;
};

TEST_F(Runner, TakesTheStepsInOrder) {
  EXPECT_TRUE(run(1, false).returns.empty());
  EXPECT_THAT(taken, ElementsAre("reproduce", "collect", "classify", "analyze", "report"));
}

TEST_F(Runner, GoesBackABoundedNumberOfTimesAndRecordsWhy) {
  const cases::Progress progress = run(99, true);
  EXPECT_THAT(taken, ElementsAre("reproduce", "collect", "classify", "analyze", "report", "collect",
                                 "classify", "analyze", "report"));
  ASSERT_EQ(progress.returns.size(), 1);
  EXPECT_EQ(progress.returns[0].missing, "no dumps");
  EXPECT_THAT(progress.returns[0].action.en, HasSubstr("found more"));
}

TEST_F(Runner, SkipsTheStepsBetweenWhenGoingBackBringsNothing) {
  EXPECT_THAT(run(99, false).returns.at(0).action.en, HasSubstr("nothing new"));
  EXPECT_THAT(taken,
              ElementsAre("reproduce", "collect", "classify", "analyze", "report", "collect", "report"));
}

TEST_F(Runner, AFailedStepCanBeTakenAgainUnlessItIsOptional) {
  Workflow workflow{.name = "w", .steps = {{.id = "a", .tool = "t"}}};
  cases::Progress progress = start(workflow);
  const StepRunner broken = [](const Step&) { return failed("no"); };
  EXPECT_EQ(error_of(advance(workflow, progress, broken)), "no");
  EXPECT_EQ(progress.next_step, "a");
  workflow.steps[0].is_optional = true;
  EXPECT_FALSE(must(advance(workflow, progress, broken)).checkpoints.at(0).is_passed);
  EXPECT_EQ(progress.next_step, "");
}

TEST_F(Runner, AMistakeIsNamedByFileLineAndReason) {
  EXPECT_THAT(mistake_in("  - {id: a, tool: t}\n  - {id: a, tool: t}\n"),
              HasSubstr("w.yaml:4: there is already"));
  EXPECT_THAT(mistake_in("  - {id: a, tool: t, checkpoints: [{name: c, back_to: b}]}\n"),
              HasSubstr("w.yaml:3: back_to must"));
}

}  // namespace
}  // namespace ptodiag::workflow
