#include "diagnosis/analysers.hpp"
#include "helpers/made_up_checkout.hpp"
#include "process/run.hpp"
#include "symbols/symbolizer.hpp"

namespace ptodiag::diagnosis {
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
    const graph::Dumps dumps;
    const auto rules = test::must(knowledge::RuleBook::load());
    trace_source({evidence, dumps, nullptr, checkout ? &*checkout : nullptr, Context(), &rules}, finding);
  }

  void raise(int line, const std::string& message) {
    finding.raised_at = {"n_buffer_merge.cpp", line};
    finding.root.logger = "PYPTO";
    finding.root.message = message;
  }

  test::Scratch scratch;
  Evidence evidence;
  Finding finding{.component = knowledge::Component::pass, .pass = "NBufferMerge"};
};

TEST_F(TraceSource, GivesTheTriggerAndTheRuleWithItsDocs) {
  raise(13, "Item [7] of 4096 bytes exceeds the limit of its group.");
  finding.code = "F40005";
  trace();
  EXPECT_THAT(finding.chain.trigger.text.en, AllOf(HasSubstr("NBufferMerge::Weigh (n_buffer_merge.cpp:13)"),
                                                   HasSubstr("item.bytes"), HasSubstr("return FAILED")));
  EXPECT_EQ(finding.chain.trigger.evidence.at(0).kind, Citation::Kind::source);
  EXPECT_THAT(finding.chain.rule.text.en, HasSubstr("must fit"));
  EXPECT_EQ(finding.chain.rule.evidence.back().place, (Place{"docs/trouble_shooting/pass.md", 3}));
  EXPECT_TRUE(finding.missing.empty() && finding.fixes.empty());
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
  EXPECT_FALSE(finding.chain.trigger.is_established());
  EXPECT_THAT(finding.missing.at(0).how.en, HasSubstr("version that ran"));
}

TEST_F(TraceSource, TakesABareFailuresCategoryFromItsCallee) {
  raise(36, "Step two did not work out.");
  trace();
  EXPECT_EQ(finding.category, Category::cycle);
}

TEST_F(TraceSource, PutsACrashAtTheCallOfTheAccessor) {
  finding.manner = Manner::crash;
  finding.root.backtrace = {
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
  evidence.command.env = {{"PYTHONPATH", package.parent_path().string()}};
  finding.manner = Manner::crash;
  finding.root.found_at.file = scratch.write("run.log", "");
  finding.root.backtrace = {{"libtile_fwk_interface.so", "npu::Crash(int*)", "0x8"}};
  finding.chain.symptom = {"It crashed.", {cite(finding.root)}};
  trace(std::nullopt);
  EXPECT_THAT(finding.chain.trigger.text.en, HasSubstr("npu::Crash, at crash.cpp:3"));

  finding.chain.trigger = {};
  fs::last_write_time(library, fs::last_write_time(library) + std::chrono::hours(1));
  trace(std::nullopt);
  EXPECT_FALSE(finding.chain.trigger.is_established()) << "a rebuilt library must not be used";
}

TEST_F(TraceSource, PutsASilentDeathUnderThePassesEntry) {
  finding.manner = Manner::crash;
  trace();
  EXPECT_THAT(finding.chain.trigger.text.en, HasSubstr("RunOnFunction (n_buffer_merge.cpp:33)"));
}

TEST_F(TraceSource, NamesACulpritsFilesAndWorkaroundWithoutACheckout) {
  finding.culprit_pass = "NBufferMerge";
  finding.fixes = {{.text = "another fix"}};
  trace(std::nullopt);
  EXPECT_THAT(finding.fixes.at(0).text.en,
              AllOf(HasSubstr("graph_partition/n_buffer_merge.cpp"), HasSubstr("no cycle"),
                    HasSubstr("{-1: 1}"), Not(HasSubstr("disable"))));
  EXPECT_THAT(finding.missing.at(0).how.en, HasSubstr("--source"));
}

TEST_F(TraceSource, LeavesTheUsersOwnErrorAlone) {
  finding = {};
  finding.root.message = "The groups form a cycle.";
  trace(std::nullopt);
  trace();
  EXPECT_TRUE(finding.missing.empty() && finding.chain.trigger.text.empty() &&
              finding.chain.rule.text.empty());
}

}  // namespace
}  // namespace ptodiag::diagnosis
