#include "analyse/analysers.hpp"
#include "analyse/graphs/compiler_bug.hpp"
#include "analysed.hpp"
#include "helpers/made_up_checkout.hpp"
#include "process/run.hpp"
#include "symbols/symbolizer.hpp"
#include "triage/refine.hpp"

namespace ptodiag::analyse {
namespace {

using knowledge::Category;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class TraceSource : public testing::Test {
protected:
  void trace(std::optional<int> shift = 0) {
    std::optional<checkout::Checkout> checkout;
    if (shift) {
      checkout =
          test::must(checkout::Checkout::open(test::write_checkout(scratch, *shift), scratch / "cache"));
    }
    const run::Run run(capture);
    const checkout::Checkout* const source = checkout ? &*checkout : nullptr;
    Failure refined = failure;
    triage::refine(run, test::must(knowledge::RuleBook::load()), source, Context(), refined);
    finding = analysed(refined, run, {read_message, trace_source}, {}, nullptr, source);
  }

  void raise(int line, const std::string& message) {
    failure.raised_at = {"n_buffer_merge.cpp", line};
    failure.root.logger = "PYPTO";
    failure.root.message = message;
  }

  test::Scratch scratch;
  run::Capture capture;
  Finding finding;
  Failure failure{.component = knowledge::Component::pass, .pass = "NBufferMerge"};
};

TEST_F(TraceSource, GivesTheTriggerAndTheRuleWithItsDocs) {
  raise(13, "Item [7] of 4096 bytes exceeds the limit of its group.");
  failure.code = "F40005";
  trace();
  EXPECT_THAT(finding.chain.trigger.text.en, AllOf(HasSubstr("NBufferMerge::Weigh (n_buffer_merge.cpp:13)"),
                                                   HasSubstr("item.bytes"), HasSubstr("return FAILED")));
  EXPECT_EQ(finding.chain.trigger.evidence.at(0).kind, Citation::Kind::source);
  EXPECT_THAT(finding.chain.rule.text.en, HasSubstr("must fit"));
  EXPECT_EQ(finding.chain.rule.evidence.back().place, (Place{"docs/trouble_shooting/pass.md", 3}));
  EXPECT_TRUE(finding.missing.empty());
}

TEST_F(TraceSource, SaysThatASiteHasMoved) {
  raise(25, "The groups form a cycle.");
  trace(4);
  EXPECT_THAT(finding.chain.trigger.text.en,
              AllOf(HasSubstr("n_buffer_merge.cpp:29"), HasSubstr("another version")));
  EXPECT_EQ(finding.raised_at.line, 25);
}

TEST_F(TraceSource, AsksForTheRightCheckout) {
  raise(25, "A message of some other version.");
  trace();
  EXPECT_EQ(finding.chain.trigger.evidence.at(0).kind, Citation::Kind::log);
  EXPECT_THAT(finding.missing.at(0).how.en, HasSubstr("version that ran"));
}

TEST_F(TraceSource, TakesABareFailuresCategoryFromItsCallee) {
  raise(36, "Step two did not work out.");
  trace();
  EXPECT_EQ(finding.category, Category::cycle);
}

TEST_F(TraceSource, PutsACrashAtTheCallOfTheAccessor) {
  failure.mode = FailureMode::crash;
  failure.root.backtrace = {
      {"libtile_fwk_interface.so", "std::vector<int, std::allocator<int> >::size() const"},
      {"libtile_fwk_interface.so", "npu::tile_fwk::Group::Size() const"},
      {"libtile_fwk_interface.so", "npu::tile_fwk::NBufferMerge::RunOnFunction(npu::tile_fwk::Function&)"}};
  trace();
  EXPECT_THAT(finding.chain.trigger.text.en,
              AllOf(HasSubstr("n_buffer_merge.cpp:40"), HasSubstr("Group::Size")));
  EXPECT_TRUE(finding.chain.rule.is_established());
}

TEST_F(TraceSource, ResolvesAFrameInTheLibraryThatRan) {
  if (!process::find_program("c++") || !process::find_program("nm") || !symbols::find_symbolizer()) {
    GTEST_SKIP() << "needs c++, nm and llvm-symbolizer";
  }
  const fs::path package = scratch.write("site/pypto/__init__.py", "").parent_path();
  const fs::path library = scratch.write(package / "lib/libtile_fwk_interface.so", "");
  const fs::path code =
      scratch.write("crash.cpp", "namespace npu {\n\nint Crash(int* p) { return *p; }\n}\n");
  const process::Command compile{
      .argv = {"c++", "-g", "-shared", "-fPIC", code.string(), "-o", library.string()}};
  ASSERT_TRUE(test::must(process::capture(compile, Context())).outcome.succeeded());
  capture.command.env = {{"PYTHONPATH", package.parent_path().string()}};
  failure.mode = FailureMode::crash;
  failure.root.found_at.file = scratch.write("run.log", "");
  failure.root.backtrace = {{"libtile_fwk_interface.so", "npu::Crash(int*)", "0x8"}};
  failure.root.text = "segment fault !!!";
  trace(std::nullopt);
  EXPECT_THAT(finding.chain.trigger.text.en, HasSubstr("npu::Crash, at crash.cpp:3"));

  fs::last_write_time(library, fs::last_write_time(library) + std::chrono::hours(1));
  trace(std::nullopt);
  EXPECT_THAT(finding.chain.trigger.text.en, Not(HasSubstr("crash.cpp")))
      << "a rebuilt library must not be used";
}

TEST_F(TraceSource, PutsASilentDeathUnderThePassesEntry) {
  failure.mode = FailureMode::crash;
  trace();
  EXPECT_THAT(finding.chain.trigger.text.en, HasSubstr("RunOnFunction (n_buffer_merge.cpp:33)"));
}

TEST_F(TraceSource, NamesACulpritsFilesAndWorkaroundWithoutACheckout) {
  trace(std::nullopt);
  Claim claim{.suspect = {.pass = "NBufferMerge"}};
  const run::Run run(capture);
  const Context context;
  add_remedy(nullptr, {finding, run, nullptr, nullptr, context}, claim);
  EXPECT_THAT(claim.fixes.at(0).text.en,
              AllOf(HasSubstr("graph_partition/n_buffer_merge.cpp"), HasSubstr("no cycle"),
                    HasSubstr("{-1: 1}"), Not(HasSubstr("disable"))));
  EXPECT_THAT(finding.missing.at(0).how.en, HasSubstr("--source"));
}

TEST_F(TraceSource, LeavesTheUsersOwnErrorAlone) {
  failure = {};
  failure.root.message = "The groups form a cycle.";
  trace(std::nullopt);
  trace();
  EXPECT_TRUE(finding.missing.empty() && finding.chain.trigger.text.empty() &&
              finding.chain.rule.text.empty());
}

}  // namespace
}  // namespace ptodiag::analyse
