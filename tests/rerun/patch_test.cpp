#include "rerun/patch.hpp"

#include "checkout/outline.hpp"
#include "helpers/scratch.hpp"
#include "process/run.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <iostream>
#include <set>

namespace ptodiag::rerun {
namespace {

using test::error_of;
using test::must;
using testing::HasSubstr;

/// The rest of the line from where a statement would be put.
std::string insertion_point(std::string_view source, int line) {
  const auto position = checkout::Outline("a.cpp", std::string(source)).insertion_point(line);
  return position ? std::string(first_line(source.substr(*position))) : "refused";
}

TEST(InsertionPoint, IsTheStartOfTheWholeStatement) {
  constexpr std::string_view k_source = R"source(namespace n {
int table[] = {1,
               2};
void f(int a) const
{
  LOG("a; } \" {",  // not ; code {
      a);
  if (a == '}')
    return;
  else
    g();
  for (int i = 0;
       i < a; ++i) {
    std::vector<int> v{1,
                       2};
  }
  switch (a) {
    case Kind::one:
      h();
  }
  each([&](int b) {
    use(b);
  });
  if (a) { g();
  } else {
  }
})source";
  const std::vector<std::pair<int, std::string>> expected{{3, "refused"},
                                                          {4, "refused"},
                                                          {7, R"(LOG("a; } \" {",  // not ; code {)"},
                                                          {9, "if (a == '}')"},
                                                          {11, "refused"},
                                                          {13, "for (int i = 0;"},
                                                          {15, "std::vector<int> v{1,"},
                                                          {19, "h();"},
                                                          {22, "use(b);"},
                                                          {25, "refused"},
                                                          {27, "}"},
                                                          {99, "refused"}};
  for (const auto& [line, start] : expected) {
    EXPECT_EQ(insertion_point(k_source, line), start) << "line " << line;
  }
}

class Patching : public testing::Test {
protected:
  Result<std::vector<FilePatch>> plan(const Instrumentation& wanted) const {
    return plan_patches(must(checkout::Checkout::open(scratch / "tree", scratch / "cache")), wanted);
  }

  test::Scratch scratch;
  const fs::path header = scratch.write("tree/framework/src/passes/block_graph_pass/add_alloc.h",
                                        "\xef\xbb\xbf// \xd6\xd0 RunOnFunction(Function& no) {\r\n"
                                        "struct AddAlloc : Pass {\r\n"
                                        "  AddAlloc() : Pass(\"AddAlloc\") {}\r\n"
                                        "  Status RunOnFunction(Function &graph) override\r\n"
                                        "  {\r\n"
                                        "    return Add(graph, \"}\");\r\n"
                                        "  }\r\n"
                                        "};\r\n");
};

TEST_F(Patching, KeepsEveryLineItsNumberAndGivesADiffThatApplies) {
  const std::vector<FilePatch> patches = must(plan({.pass = "AddAlloc", .dump_at = {{"add_alloc.h", 6}}}));
  ASSERT_EQ(patches.size(), 1);
  const std::string& after = patches[0].after;
  const std::vector<std::string_view> lines =
      split_lines(std::string_view(after).substr(after.find("#line 1\n") + 8));
  ASSERT_EQ(lines.size(), 8);
  EXPECT_THAT(lines[4], HasSubstr("graph.DumpJsonFile"));
  EXPECT_THAT(lines[5], HasSubstr(R"(Dump("add_alloc.h:6"); return Add)"));
  EXPECT_THAT(lines[6], HasSubstr("catch (...)"));
  EXPECT_EQ(scratch.read(header), patches[0].before);

  if (!process::find_program("patch")) {
    GTEST_SKIP() << "patch is not on PATH";
  }
  const process::Command apply{
      .argv = {"patch", "--binary", "-p1", "-i", scratch.write("d", diff_of(patches, true))},
      .cwd = scratch / "tree"};
  EXPECT_TRUE(must(process::capture(apply, Context())).outcome.succeeded());
  EXPECT_EQ(scratch.read(header), after);
}

TEST_F(Patching, NamesWhatItCannotDo) {
  EXPECT_THAT(error_of(plan({.pass = "Other"})), HasSubstr("a pass named \"Other\""));
  EXPECT_THAT(error_of(plan({.pass = "AddAlloc", .log_at = {{"gone.cpp", 1}}})),
              HasSubstr("no source file gone.cpp"));
  EXPECT_THAT(error_of(plan({.pass = "AddAlloc", .log_at = {{"add_alloc.h", 3}}})),
              HasSubstr("inside a function"));
  scratch.write(header, must(plan({.pass = "AddAlloc"})).at(0).after);
  EXPECT_THAT(error_of(plan({.pass = "AddAlloc"})), HasSubstr("earlier probe"));
}

TEST(RealCheckout, EveryRegisteredPassCanBeInstrumented) {
  const auto root = environment_variable("PTODIAG_TEST_CHECKOUT");
  if (!root) {
    GTEST_SKIP() << "PTODIAG_TEST_CHECKOUT is not set";
  }
  const test::Scratch scratch;
  const checkout::Checkout checkout = must(checkout::Checkout::open(*root, scratch / "cache"));
  const std::string manager = checkout.read(checkout.files_named("pass_manager.cpp").at(0));
  const std::vector<Match> passes = Pattern(R"((?m)^\s*REG_PASS\((\w+)\))").search_all(manager);
  ASSERT_GT(passes.size(), 30);
  std::set<std::string> files;
  for (const Match& pass : passes) {
    const auto patches = plan_patches(checkout, {.pass = pass.str(1)});
    ASSERT_TRUE(patches) << patches.error().message.en;
    for (const FilePatch& patch : *patches) {
      EXPECT_TRUE(files.insert(patch.file).second) << patch.file << " is patched for two passes";
    }
  }
  std::cout << passes.size() << " passes, in " << files.size() << " files\n";
}

}  // namespace
}  // namespace ptodiag::rerun
