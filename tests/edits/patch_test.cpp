#include "edits/patch.hpp"

#include "helpers/scratch.hpp"
#include "process/run.hpp"
#include "support/strings.hpp"

#include <gmock/gmock.h>

#include <random>

namespace ptodiag::edits {
namespace {

using test::error_of;
using test::must;
using testing::ElementsAre;
using testing::HasSubstr;

class Patched : public testing::Test {
protected:
  Edit edit(int line, std::string before, std::string after) const {
    return {{file, line}, std::move(before), std::move(after)};
  }
  static Patch with(const Patch& patch, const std::vector<Edit>& edits) { return must(patch.with(edits)); }

  test::Scratch scratch;
  fs::path file = fs::canonical(scratch.write("算子 库/k.py", "a\nb\nc\n"));
};

TEST_F(Patched, ALaterEditCountsLinesAsTheEarlierLeftThem) {
  const Patch first = with({}, {edit(1, "a", "x\na")});
  const Patch both = with(first, {edit(1, "x", "y"), edit(4, "c", "z")});
  EXPECT_EQ(both.contents().at(file), "y\na\nb\nz\n");
  EXPECT_THAT(both.edits(), ElementsAre(edit(1, "a", "y\na"), edit(3, "c", "z")));
  EXPECT_EQ(both.original_of({file, 4}).line, 3);
  EXPECT_EQ(scratch.read("算子 库/k.py"), "a\nb\nc\n");
}

TEST_F(Patched, AnEditThatIsUndoneLeavesNothing) {
  EXPECT_TRUE(with(with({}, {edit(2, "b", "x")}), {edit(2, "x", "b")}).contents().empty());
}

TEST_F(Patched, ALineThatReadsOtherwiseIsRefused) {
  for (const Edit& wrong : {edit(2, "c", "x"), edit(4, "", "x"), edit(0, "a", "x")}) {
    EXPECT_THAT(error_of(Patch().with(std::vector{wrong})), HasSubstr("does not read as"));
  }
}

TEST_F(Patched, LineEndsAndTheMarkStay) {
  scratch.write("算子 库/k.py", "\xEF\xBB\xBFx\r\ny");
  EXPECT_EQ(with({}, {edit(1, "x", "1\n2"), edit(2, "y", "3\n4")}).contents().at(file),
            "\xEF\xBB\xBF"
            "1\r\n2\r\n3\r\n4");
}

TEST_F(Patched, ADiffReachesAboveTheWorkingFolder) {
  scratch.write("tests/t.py", "");
  const Patch patch = with({}, {edit(2, "b", "x")});
  EXPECT_EQ(patch.root(scratch / "tests"), fs::canonical(scratch.path()));
  EXPECT_THAT(patch.diff(scratch / "tests"), testing::StartsWith("--- a/算子 库/k.py\t\n"));
}

TEST_F(Patched, GitAppliesAnyDiffToTheSameResult) {
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed,cert-msc32-c,cert-msc51-cpp)
  for (int round = 0; round < 40; ++round) {
    const std::string end = round % 3 == 0 ? "\r\n" : "\n";
    std::vector<std::string> lines;
    std::vector<Edit> edits;
    const int count = 2 + static_cast<int>(random() % 30);
    for (int line = 1; line <= count; ++line) {
      const std::string& text = lines.emplace_back("line " + std::to_string(line));
      const std::array<std::string, 4> changes = {"new", "", "above\n" + text, text + "\nbelow"};
      if (line == 2 || (line > 2 && random() % 6 == 0)) {
        edits.push_back(edit(line, text, changes.at(random() % changes.size())));
      }
    }
    scratch.write("算子 库/k.py", join(lines, end) + (round % 2 == 0 ? end : ""));
    const Patch patch = with({}, edits);
    scratch.write("p.diff", patch.diff(scratch.path()));
    const auto applied =
        must(process::capture({.argv = {"git", "apply", "p.diff"}, .cwd = scratch.path()}, Context()));
    ASSERT_EQ(scratch.read("算子 库/k.py"), patch.contents().at(file))
        << applied.err << scratch.read("p.diff");
  }
}

}  // namespace
}  // namespace ptodiag::edits
