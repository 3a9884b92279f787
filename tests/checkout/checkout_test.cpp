#include "checkout/declarations.hpp"
#include "checkout/docs.hpp"
#include "checkout/format.hpp"
#include "checkout/locator.hpp"
#include "helpers/made_up_checkout.hpp"
#include "support/strings.hpp"

namespace ptodiag::checkout {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;
using How = Located::How;

const std::string k_pass_file = "framework/src/passes/tile_graph_pass/n_buffer_merge.cpp";
const std::string k_overflow = "Item [7] of 4096 bytes exceeds the limit of its group.";

class CheckoutTest : public testing::Test {
protected:
  Checkout open(int shift = 0) const {
    return test::must(Checkout::open(test::write_checkout(scratch, shift), scratch / "cache"));
  }
  Located locate(const ReportedError& reported, int shift = 0) const {
    return Locator(open(shift)).locate(reported);
  }

  test::Scratch scratch;
};

TEST_F(CheckoutTest, IsFoundFromAnyPathInsideAndRefusesOtherFolders) {
  const fs::path root = test::write_checkout(scratch);
  EXPECT_EQ(Checkout::find({scratch.path(), root / "python/pypto/sides.py"}), root);
  EXPECT_EQ(Checkout::find({scratch.path(), ""}), std::nullopt);
  EXPECT_EQ(test::must(Checkout::open(root / "", scratch / "cache")).version(), "0.9.9");
  EXPECT_THAT(test::error_of(Checkout::open(scratch.path(), scratch / "cache")),
              HasSubstr("not a PyPTO checkout"));
}

TEST_F(CheckoutTest, CachesFollowTheFiles) {
  const Checkout first = open();
  const ReportedError reported{.message = "A sentence that was added later on."};
  EXPECT_FALSE(Locator(first).locate(reported).site);
  const auto reopened = [&] { return test::must(Checkout::open(first.root(), scratch / "cache")); };

  const fs::path added = scratch.write(first.root() / "python/pypto/new.py", "");
  fs::last_write_time(added.parent_path(), fs::last_write_time(added) + std::chrono::seconds(1));
  EXPECT_THAT(reopened().files_named("/elsewhere/new.py"), ElementsAre("python/pypto/new.py"));
  EXPECT_FALSE(Locator(reopened()).locate(reported).site);

  scratch.write(added, "raise KeyError('A sentence that was added later on.')\n");
  EXPECT_EQ(Locator(reopened()).locate(reported).site.value().place, (Place{"python/pypto/new.py", 1}));
}

TEST_F(CheckoutTest, WorksWithADamagedOrUnwritableCache) {
  scratch.write(open().cache_file("files"), "junk");
  EXPECT_THAT(open().files_named("n_buffer_merge.cpp"), ElementsAre(k_pass_file));
  const Checkout uncached = test::must(Checkout::open(open().root(), scratch.write("a-file", "")));
  EXPECT_TRUE(Locator(uncached).locate({.message = k_overflow}).site);
}

TEST_F(CheckoutTest, ReadsPassesAndCodes) {
  const Checkout checkout = open();
  EXPECT_THAT(checkout.pass_files("NBufferMerge"), ElementsAre(k_pass_file, testing::EndsWith("/group.cpp")));
  EXPECT_THAT(checkout.pass_files("Absent"), IsEmpty());
  EXPECT_THAT(pipeline(checkout), ElementsAre("TidyUp", "NBufferMerge"));
  EXPECT_THAT(needs_of(checkout, "NBufferMerge"), ElementsAre("TidyUp"));
  using testing::FieldsAre;
  EXPECT_THAT(
      error_enumerators(checkout),
      ElementsAre(FieldsAre("TensorErr", "TENSOR_MEMORY_ALLOCATION", 0x40005),
                  FieldsAre("TensorErr", "TENSOR_DYNAMIC_ATTR", 0x40006),
                  FieldsAre("BoardErr", "NO_DICE", 0xA700A), FieldsAre("BoardErr", "NO_CARDS", 0xA700B)));
}

TEST_F(CheckoutTest, DescribesALoggedError) {
  const Located located = locate({{"n_buffer_merge.cpp", 43}, "", k_overflow}, 30);
  EXPECT_EQ(located.how, How::at_line);
  const Site& site = located.site.value();
  EXPECT_EQ(site.place, (Place{k_pass_file, 41}));
  EXPECT_EQ(site.function, "NBufferMerge::Weigh");
  EXPECT_EQ(site.condition, "item.bytes > limits[0] && (item.kind == '}' || !item.op->IsCube())");
  EXPECT_THAT(site.variables, ElementsAre("item.bytes", "limits", "item.kind", "item.op"));
  EXPECT_EQ(site.outcome, "return FAILED");
  EXPECT_EQ(site.excerpt.first_line, 41 - 20);
  EXPECT_EQ(split(site.excerpt.text, '\n').size(), 20 + 3 + 10);
}

TEST_F(CheckoutTest, DescribesAssertions) {
  const Site streamed =
      locate({{"n_buffer_merge.cpp", 28}, "Order", "Graph g has no ops at all"}).site.value();
  EXPECT_TRUE(streamed.is_assertion);
  EXPECT_EQ(streamed.condition, "graph.groups.empty()");

  const Site in_lambda =
      locate({{"n_buffer_merge.cpp", 99}, "operator()", "CHECK FAILED: total < function.Budget()"})
          .site.value();
  EXPECT_EQ(in_lambda.place.line, 41);
  EXPECT_EQ(in_lambda.function, "NBufferMerge::RunOnFunction");
}

TEST_F(CheckoutTest, FindsAPythonSiteByItsMessage) {
  const Located located = locate({.message = "The inner sides differ: 3 against a, b."});
  EXPECT_EQ(located.how, How::by_message);
  const Site& site = located.site.value();
  EXPECT_EQ(site.place, (Place{"python/pypto/sides.py", 4}));
  EXPECT_EQ(site.function, "check_sides");
  EXPECT_EQ(site.condition, "left.shape[-1] != right.shape[0] and not left.lazy");
  EXPECT_EQ(site.outcome, "raise ValueError");
}

TEST_F(CheckoutTest, FollowsAMovedSiteWhateverIsAtItsOldLine) {
  for (const int line :
       {9, 17, 27, 500}) {  // Ordinary code, an error without fixed text, another error, nothing.
    const Located located = locate({{"n_buffer_merge.cpp", line}, "", k_overflow}, 2);
    EXPECT_EQ(located.how, How::moved) << line;
    EXPECT_EQ(located.site.value().place.line, 13) << line;
  }
  EXPECT_EQ(locate({{"renamed.cpp", 5}, "", k_overflow}).site.value().place.line, 11);
}

TEST_F(CheckoutTest, QuotesNothingRatherThanAWrongLine) {
  EXPECT_FALSE(locate({{"n_buffer_merge.cpp", 25}, "", "This version has no such message."}).site);
  EXPECT_FALSE(locate({{"n_buffer_merge.cpp", 25}, "", "Elsewhere: The groups form a cycle."}).site);

  const std::string twice = "This sentence is printed in two places.";
  EXPECT_EQ(locate({{"n_buffer_merge.cpp", 44}, "", twice}).site.value().condition, "b");
  const Located ambiguous = locate({{"n_buffer_merge.cpp", 44}, "", twice}, 5);
  EXPECT_FALSE(ambiguous.site);
  EXPECT_THAT(ambiguous.rivals, ElementsAre(Place{k_pass_file, 48}, Place{k_pass_file, 49}));
}

TEST_F(CheckoutTest, SaysWhenOnlyTheLineAgrees) {
  EXPECT_EQ(locate({{"n_buffer_merge.cpp", 15}, "", "item 3."}).how, How::line_only);
}

TEST_F(CheckoutTest, FindsAFramesFunctionAndItsOnlyCall) {
  const Checkout checkout = open();
  Locator locator(checkout);
  const Definition caller =
      locator.define("npu::tile_fwk::NBufferMerge::RunOnFunction", {}, "Group::Size").value();
  EXPECT_TRUE(caller.has_line);
  EXPECT_EQ(caller.place, (Place{k_pass_file, 40}));
  EXPECT_EQ(locator.define("NBufferMerge::Order", {"/build/n_buffer_merge.cpp", 24}).value().place.line, 24);
  EXPECT_FALSE(locator.define("NBufferMerge::Order", {"n_buffer_merge.cpp", 3}).value().has_line);
  EXPECT_EQ(locator.define("npu::tile_fwk::Group::Size").value().length, 1);
  EXPECT_FALSE(locator.define("npu::tile_fwk::Other::Order"));
}

TEST_F(CheckoutTest, FindsADocsSection) {
  const Docs docs(open());
  const Passage passage = docs.find({"F43000"}).value();
  EXPECT_EQ(passage.place, (Place{"docs/trouble_shooting/pass.md", 10}));
  EXPECT_EQ(passage.excerpt.text, "## F43000 GRAPH_LOOP_DETECTION\n\nNo circles, please.");
  EXPECT_THAT(docs.find({"TENSOR_MEMORY_ALLOCATION", "fit"}).value().excerpt.text, StartsWith("## F40005"));
  EXPECT_FALSE(docs.find({"F40005", "circles"}));
}

TEST(Outline, SurvivesEveryTruncationOfASource) {
  const test::Scratch scratch;
  const fs::path root = test::write_checkout(scratch);
  for (const std::string& file : {k_pass_file, std::string("python/pypto/sides.py")}) {
    const std::string text = test::must(read_file(root / file));
    for (std::size_t cut = 0; cut < text.size(); cut += 3) {
      const Outline outline(file, text.substr(0, cut) + (cut % 2 == 0 ? "" : text.substr(cut + 1)));
      for (const Raiser& raiser : raisers_in(outline)) {
        EXPECT_GT(describe(outline, file, raiser).place.line, 0);
      }
    }
  }
}

TEST(Format, FitsOnlyWithAllItsTextInOrder) {
  const std::string format = std::string("size ") + k_hole + " exceeds " + k_hole + ".";
  EXPECT_EQ(fit(format, "size 3 exceeds 2."), 12);
  EXPECT_EQ(fit(format, "Failed to compile.\nValueError: size 3 exceeds 2.\nmore"), 12);
  EXPECT_EQ(fit(format, "exceeds size 3."), 0);
  EXPECT_EQ(fit(format, "the size 3 exceeds 2."), 0);
  EXPECT_EQ(fit(format, "size 3 exceeds 2. Not really"), 0);
}

}  // namespace
}  // namespace ptodiag::checkout
